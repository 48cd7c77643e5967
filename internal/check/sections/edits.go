package sections

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"reverify/internal/manual"
)

// edit is a sentence that was reworded, removed or added.
type edit struct {
	old string
	new manual.Sentence
	// likeness is the share of their words that the two have in common.
	likeness float64
}

// minLikeness is the least at which two sentences read as versions of one, where there is a choice.
const minLikeness = 0.4

// maxPairs bounds the work on a huge entry. What is not paired counts as removed and added.
const maxPairs = 100_000

// editsBetween pairs the sentences that differ, the most alike first. Their order in the entry does not count.
func editsBetween(before []string, after []manual.Sentence) []edit {
	removed, added := withoutShared(before, after)
	type pair struct {
		old, new int
		likeness float64
	}
	var pairs []pair
	addedWords := make([][]string, len(added))
	for j, s := range added {
		addedWords[j] = wordSet(s.Text)
	}
	for i, old := range removed[:min(len(removed), maxPairs/max(len(added), 1))] {
		oldWords := wordSet(old)
		for j := range added {
			if l := likeness(oldWords, addedWords[j]); l >= minLikeness || len(removed) == 1 && len(added) == 1 {
				pairs = append(pairs, pair{i, j, l})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	edits := make([]edit, len(added))
	for j, s := range added {
		edits[j].new = s
	}
	for _, p := range pairs {
		if removed[p.old] != "" && edits[p.new].old == "" {
			edits[p.new].old, edits[p.new].likeness = removed[p.old], p.likeness
			removed[p.old] = ""
		}
	}
	for _, old := range removed {
		if old != "" {
			edits = append(edits, edit{old: old})
		}
	}
	return edits
}

func withoutShared(before []string, after []manual.Sentence) (removed []string, added []manual.Sentence) {
	old, current := map[string]bool{}, map[string]bool{}
	for _, text := range before {
		old[withoutStyle(text)] = true
	}
	for _, s := range after {
		key := withoutStyle(s.Text)
		current[key] = true
		if !old[key] {
			added = append(added, s)
		}
	}
	return slices.DeleteFunc(slices.Clone(before), func(text string) bool { return current[withoutStyle(text)] }), added
}

// withoutStyle drops case, spacing, quote marks and a final stop. Other marks stay, as 1.5 is not 15.
func withoutStyle(sentence string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '`' || unicode.Is(unicode.Quotation_Mark, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, sentence), ".:")
}

// wordSet returns a text's words in lower case, sorted, and without the s of a plural or a verb.
func wordSet(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func likeness(a, b []string) float64 {
	return 2 * float64(len(a)-len(missingFrom(b, a))) / float64(max(len(a)+len(b), 1))
}

// missingFrom returns those of the items that have lacks.
func missingFrom(have, items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(have, item) })
}
