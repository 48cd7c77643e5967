package override

import (
	"slices"
	"strings"

	"reverify/compare"
)

// maxHunkGap is the most unchanged prose, in bytes, between two changes of a hunk: about four sentences.
const maxHunkGap = 600

// hunk is a run of neighbouring changes. Its own Old and New reach from the first of them to the last.
type hunk struct {
	compare.Change
	changes []compare.Upstream
}

// hunksOf joins the changes that lie close together in one paragraph, list or code example.
func hunksOf(changes []compare.Upstream, old, updated string) []hunk {
	examples := codeExamples(updated)
	var hunks []hunk
	for i, change := range changes {
		if i == 0 || !areNeighbours(changes[i-1].Change, change.Change, updated, examples) {
			hunks = append(hunks, hunk{change.Change, []compare.Upstream{change}})
			continue
		}
		h := &hunks[len(hunks)-1]
		h.Old, h.New = old[h.OldOffset:oldSpan(change.Change).end], updated[h.NewOffset:newSpan(change.Change).end]
		h.changes = append(h.changes, change)
	}
	for i := range hunks {
		hunks[i].Old, hunks[i].New = strings.TrimSpace(hunks[i].Old), strings.TrimSpace(hunks[i].New)
	}
	return hunks
}

// diffHunks joins the changes between two texts, with no override to relate them to.
func diffHunks(changes []compare.Change, old, updated string) []hunk {
	unrelated := make([]compare.Upstream, len(changes))
	for i, change := range changes {
		unrelated[i].Change = change
	}
	return hunksOf(unrelated, old, updated)
}

func areNeighbours(first, second compare.Change, text string, examples []span) bool {
	gap := span{newSpan(first).end, second.NewOffset}
	var prose strings.Builder
	from, _ := slices.BinarySearchFunc(examples, gap.start, func(example span, at int) int { return example.end - at })
	for _, example := range examples[from:] {
		if example.start >= gap.end {
			break
		}
		prose.WriteString(text[gap.start:max(example.start, gap.start)] + " ")
		gap.start = min(example.end, gap.end)
	}
	prose.WriteString(gap.of(text))
	return prose.Len() <= maxHunkGap && !strings.Contains(prose.String(), "\n\n")
}

// codeExamples returns the fenced and the indented blocks, with the blank lines inside them.
func codeExamples(text string) []span {
	var examples []span
	isFenced, isOpen := false, false
	at := 0
	for line := range strings.Lines(text) {
		words := strings.TrimSpace(line)
		isFence := strings.HasPrefix(words, "```") || strings.HasPrefix(words, "~~~")
		isIndented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
		switch end := at + len(strings.TrimSuffix(line, "\n")); {
		case words == "":
		case !isFenced && !isFence && !isIndented:
			isOpen = false
		case isOpen:
			examples[len(examples)-1].end = end
		default:
			examples, isOpen = append(examples, span{at, end}), true
		}
		isFenced = isFenced != isFence
		at += len(line)
	}
	return examples
}

// verb says what upstream did in the hunk.
func (h hunk) verb() string {
	switch {
	case !slices.ContainsFunc(h.changes, func(c compare.Upstream) bool { return c.Old != "" }):
		return "added"
	case !slices.ContainsFunc(h.changes, func(c compare.Upstream) bool { return c.New != "" }):
		return "removed"
	}
	return "reworded"
}

// where returns the hunk's changes that pass a test.
func (h hunk) where(test func(compare.Upstream) bool) []compare.Upstream {
	return slices.DeleteFunc(slices.Clone(h.changes), func(c compare.Upstream) bool { return !test(c) })
}
