package extract

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

const (
	// minAnchor is the shortest piece that is placed by its words alone; a shorter one must fill a gap exactly.
	minAnchor = 14
	// maxOverlap is how far two neighbours may both claim the guide's bytes by chance.
	maxOverlap = 16
)

// placement is the stretch of the guide that a piece stands for.
type placement struct {
	stretch
	*candidate
}

// assemble lays the candidates over the guide. What no piece covers is carried over, unread.
func (g *guide) assemble(candidates []candidate, markers Markers) (Text, error) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return len(b.text) - len(a.text) })
	var placed []placement
	var left []candidate
	for i, c := range candidates {
		at, found := g.place(c, placed, markers)
		if !found {
			left = append(left, c)
			continue
		}
		next := sort.Search(len(placed), func(k int) bool {
			return cmp.Or(placed[k].start-at.start, placed[k].end-at.end) > 0
		})
		placed = slices.Insert(placed, next, placement{at, &candidates[i]})
	}
	if !slices.ContainsFunc(placed, func(p placement) bool { return endsWith(p.text, markers.End) }) {
		return Text{}, missingMarker(markers.End)
	}
	text := Text{FromPieces: true}
	previous := placement{candidate: &candidate{}}
	for _, p := range placed {
		text.add(g.carried(previous, p), true)
		text.add(p.text, false)
		previous = p
	}
	text.Unplaced = insideRuns(left, placed)
	return text, nil
}

// carried returns the guide's words between two pieces. A piece that was reworded near its
// end stops matching early, so the rest of that sentence is its own and is not carried.
func (g *guide) carried(before, after placement) string {
	const shared = 5 // bytes that a piece and the guide must end, or start, with
	gap := g.text[before.end:after.start]
	adjacent := gap == ""
	length := len(before.text)
	if length > shingleLength && !strings.HasSuffix(g.text[:before.end], before.text[length-shingleLength:]) {
		old, rest, found := strings.Cut(gap, before.text[length-shared:])
		if found && isWithinSentence(old) && utf8.ValidString(rest) {
			gap = rest
		}
	}
	if len(after.text) > shingleLength && !strings.HasPrefix(g.text[after.start:], after.text[:shingleLength]) {
		at := strings.LastIndex(gap, after.text[:shared])
		if at >= 0 && isWithinSentence(gap[at+shared:]) && utf8.ValidString(gap[:at]) {
			gap = gap[:at]
		}
	}
	if adjacent && g.stopsMidSentence(before) {
		return RunTimeValue // something fills this new seam, and the guide cannot say what
	}
	return gap
}

// stopsMidSentence reports whether a piece ends in new words that leave a sentence open.
func (g *guide) stopsMidSentence(p placement) bool {
	const fresh = 12
	tail := p.text[max(len(p.text)-fresh, 0):]
	isClosed := strings.HasSuffix(tail, "\n") || endsWith(tail, ".")
	return !isClosed && !strings.Contains(g.text[p.start:p.end], tail)
}

func isWithinSentence(text string) bool {
	return !strings.Contains(text, ". ") && !strings.Contains(text, "\n")
}

func endsWith(text, marker string) bool { return strings.HasSuffix(strings.TrimSpace(text), marker) }

// place finds room for c among the longer pieces that are placed already.
func (g *guide) place(c candidate, placed []placement, markers Markers) (stretch, bool) {
	isFirst, isLast := strings.HasPrefix(c.text, markers.Start), endsWith(c.text, markers.End)
	if !isFirst && !isLast {
		at, found := g.placeExactly(c.text, placed)
		if found || len(c.text) < minAnchor {
			return at, found
		}
	}
	at, found := g.locate(c.text)
	// The markers fix where the text starts and ends, whatever the guide has before or after.
	if isFirst {
		at.start, found = 0, true
	}
	if isLast {
		if !found {
			at.start = len(g.text)
		}
		at.end, found = len(g.text), true
	}
	for i := firstGapReaching(at.start, placed); found && i <= len(placed) && g.gap(i, placed).start <= at.end; i++ {
		gap := g.gap(i, placed)
		start, end := max(at.start, gap.start), min(at.end, gap.end)
		lost := at.end - at.start - (end - start)
		fits := lost == 0 || lost <= maxOverlap && end-start > 2*lost
		if fits && !repeats(c, placed[max(i-1, 0):min(i+1, len(placed))]) {
			return stretch{start, end}, true
		}
	}
	return at, false
}

// placeExactly returns the first place where the guide has text and no piece lies yet.
func (g *guide) placeExactly(text string, placed []placement) (stretch, bool) {
	if len(text) < minAnchor || strings.TrimSpace(text) == "" {
		for i := range len(placed) + 1 {
			if gap := g.gap(i, placed); g.text[gap.start:gap.end] == text {
				return gap, true
			}
		}
		return stretch{}, false
	}
	for _, start := range g.occurrences(text) {
		at := stretch{start, start + len(text)}
		if g.gap(firstGapReaching(at.end, placed), placed).start <= start {
			return at, true
		}
	}
	return stretch{}, false
}

// gap returns what lies before the i-th piece, or after the last. Between neighbours it is empty.
func (g *guide) gap(i int, placed []placement) stretch {
	gap := stretch{0, len(g.text)}
	if i > 0 {
		gap.start = placed[i-1].end
	}
	if i < len(placed) {
		gap.end = placed[i].start
	}
	return gap
}

func firstGapReaching(offset int, placed []placement) int {
	return sort.Search(len(placed), func(i int) bool { return placed[i].start >= offset })
}

// repeats reports whether c adds nothing: the marker alone, or a second copy of a piece.
func repeats(c candidate, placed []placement) bool {
	return slices.ContainsFunc(placed, func(p placement) bool { return strings.Contains(p.text, c.text) })
}

// insideRuns returns the strings that have a placed piece on both sides in their table.
// One at the edge of a run cannot be told from another feature's string.
func insideRuns(left []candidate, placed []placement) []string {
	var indexes [tableCount][]int
	for _, p := range placed {
		indexes[p.table] = append(indexes[p.table], p.index)
	}
	for _, table := range indexes {
		slices.Sort(table)
	}
	var inside []string
	for _, c := range left {
		before, _ := slices.BinarySearch(indexes[c.table], c.index)
		if before > 0 && before < len(indexes[c.table]) && strings.TrimSpace(c.text) != "" && !repeats(c, placed) {
			inside = append(inside, c.text)
		}
	}
	slices.Sort(inside)
	return slices.Compact(inside)
}
