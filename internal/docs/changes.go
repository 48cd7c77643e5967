package docs

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/sentence"
	"reverify/internal/docs/english"
)

// Kind is what a change does to the facts.
type Kind int

// The kinds, the most telling first.
const (
	NewlyRetired Kind = iota
	NewDefault
	NewFigure
	// Replaced is a name or a value that gave way to another, and Dropped one that left a list.
	Replaced
	Dropped
	Reversed
	// NewCondition is a limit on where the rest holds that came or went.
	NewCondition
	// Reworded is any other change. It may still mean something else: only a reader can tell.
	Reworded
)

// Change is a sentence that was changed, removed or added.
type Change struct {
	Old  string
	New  Sentence
	Kind Kind
	// From and To are the default, the figure, the name or the value, for the kinds that have one.
	From, To string
}

// IsCertain reports whether something that was true of the name no longer is.
func (c Change) IsCertain() bool { return c.Kind < NewCondition }

// String says what the text did, in words that can follow "the docs on `name`".
func (c Change) String() string {
	return [...]string{
		NewlyRetired: "marked it as deprecated or removed",
		NewDefault:   "changed a default from " + c.From + " to " + c.To,
		NewFigure:    "changed a figure from " + c.From + " to " + c.To,
		Replaced:     "replaced " + c.From + " with " + c.To,
		Dropped:      "stopped listing " + c.From,
		Reversed:     "reversed a statement",
		NewCondition: "changed where it applies",
		Reworded:     "changed",
	}[c.Kind]
}

// ChangedFact returns the most telling way in which a name's description says something else than before.
// It is false if the text was only reworded or extended, as "5 minutes" is to "300 seconds".
func ChangedFact(name, before, after string) (Change, bool) {
	split := func(text string) []string { return sentence.Split(strings.Join(strings.Fields(text), " ")) }
	var updated Entry
	for _, text := range split(after) {
		updated.Sentences = append(updated.Sentences, Sentence{Text: text})
	}
	if changes := Changes(name, split(before), updated); len(changes) > 0 && changes[0].Kind != Reworded {
		return changes[0], true
	}
	return Change{Kind: Reworded}, false
}

// Changes returns each sentence that differs, the most telling first. Their order in the entry does not count.
func Changes(name string, before []string, after Entry) []Change {
	changes := paired(before, after.Sentences)
	if len(changes) == 0 {
		return nil
	}
	r := revision{readFacts(name, before), readFacts(name, after.Texts()), len(changes)}
	for i := range changes {
		changes[i].Kind, changes[i].From, changes[i].To = r.judge(name, changes[i])
	}
	// What was said and no longer is matters more than what is spelled out.
	said, unsaid := english.Stems(after.Text()), map[Change]int{}
	for _, c := range changes {
		unsaid[c] = len(english.Stems(english.Asserted(c.Old)).Without(said))
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), unsaid[b]-unsaid[a]) })
	return changes
}

// paired matches the sentences that differ, the most alike first.
func paired(before []string, after []Sentence) []Change {
	const (
		minLikeness = 0.4     // at which two sentences read as versions of one, where there is a choice
		maxPairs    = 100_000 // bounds the work on a huge entry, whose rest counts as removed and added
	)
	isOld, isCurrent := map[string]bool{}, map[string]bool{}
	for _, text := range before {
		isOld[english.Wording(text)] = true
	}
	var changes []Change
	var newWords []english.WordSet
	for _, s := range after {
		wording := english.Wording(s.Text)
		if !isOld[wording] && !isCurrent[wording] {
			changes, newWords = append(changes, Change{New: s}), append(newWords, english.Stems(s.Text))
		}
		isCurrent[wording] = true
	}
	removed := slices.DeleteFunc(slices.Clone(before), func(text string) bool { return isCurrent[english.Wording(text)] })
	type pair struct {
		old, new int
		likeness float64
	}
	var pairs []pair
	for i, old := range removed[:min(len(removed), maxPairs/max(len(changes), 1))] {
		oldWords := english.Stems(old)
		for j, words := range newWords {
			if likeness := oldWords.Likeness(words); likeness >= minLikeness || len(removed)*len(changes) == 1 {
				pairs = append(pairs, pair{i, j, likeness})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, p := range pairs {
		if removed[p.old] != "" && changes[p.new].Old == "" {
			changes[p.new].Old, removed[p.old] = removed[p.old], ""
		}
	}
	for _, old := range removed {
		if old != "" {
			changes = append(changes, Change{Old: old})
		}
	}
	return changes
}
