package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// minAnchor is the shortest piece that is placed by its words alone; a shorter one must fill a gap exactly.
	minAnchor = 14
	// maxOverlap is how far two neighbours may both claim the guide's bytes by chance.
	maxOverlap = 16
)

// assemble lays the candidates over the guide. What no piece covers is carried over, unread.
func (g *guide) assemble(candidates []candidate, markers Markers) (Text, error) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return len(b.text) - len(a.text) })
	var placed []placement
	var left []candidate
	for _, c := range candidates {
		if at, found := g.place(c, placed, markers); found {
			placed = append(placed, at)
			slices.SortFunc(placed, func(a, b placement) int { return cmp.Or(a.start-b.start, a.end-b.end) })
		} else {
			left = append(left, c)
		}
	}
	if !slices.ContainsFunc(placed, func(p placement) bool { return endsWith(p.text, markers.End) }) {
		return Text{}, missingMarker(markers.End)
	}
	text := Text{FromPieces: true}
	var previous placement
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
	if length := len(before.text); length > shingleLength && !strings.HasSuffix(g.text[:before.end], before.text[length-shingleLength:]) {
		if old, rest, found := strings.Cut(gap, before.text[length-shared:]); found && isWithinSentence(old) && utf8.ValidString(rest) {
			gap = rest
		}
	}
	if len(after.text) > shingleLength && !strings.HasPrefix(g.text[after.start:], after.text[:shingleLength]) {
		if at := strings.LastIndex(gap, after.text[:shared]); at >= 0 && isWithinSentence(gap[at+shared:]) && utf8.ValidString(gap[:at]) {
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
	return !strings.Contains(g.text[p.start:p.end], tail) && !strings.HasSuffix(tail, "\n") && !strings.HasSuffix(strings.TrimSpace(tail), ".")
}

func isWithinSentence(text string) bool {
	return !strings.Contains(text, ". ") && !strings.Contains(text, "\n")
}

func endsWith(text, marker string) bool { return strings.HasSuffix(strings.TrimSpace(text), marker) }

// place finds room for c among the longer pieces that are placed already.
func (g *guide) place(c candidate, placed []placement, markers Markers) (placement, bool) {
	gaps := g.gaps(placed)
	isFirst, isLast := strings.HasPrefix(c.text, markers.Start), endsWith(c.text, markers.End)
	if !isFirst && !isLast {
		for _, gap := range gaps {
			between := g.text[gap.start:gap.end]
			if between == c.text || len(c.text) >= minAnchor && strings.TrimSpace(c.text) != "" && strings.Contains(between, c.text) {
				start := gap.start + strings.Index(between, c.text)
				return placement{start, start + len(c.text), c}, true
			}
		}
	}
	at, found := g.locate(c.text)
	// The markers fix where the text starts and ends, whatever the guide has before or after.
	if isFirst {
		at.start, found = 0, true
	}
	if isLast {
		if at.end = len(g.text); !found {
			at.start, found = len(g.text), true
		}
	}
	if !found || len(c.text) < minAnchor && !isFirst && !isLast {
		return at, false
	}
	for _, gap := range gaps {
		start, end := max(at.start, gap.start), min(at.end, gap.end)
		lost := at.end - at.start - (end - start)
		fits := lost == 0 || lost <= maxOverlap && end-start > 2*lost
		if start <= end && fits && !repeats(c, placed) {
			return placement{start, end, c}, true
		}
	}
	return at, false
}

// repeats reports whether c adds nothing: the marker alone, or a second copy of a piece.
func repeats(c candidate, placed []placement) bool {
	return slices.ContainsFunc(placed, func(p placement) bool { return strings.Contains(p.text, c.text) })
}

// gaps includes the empty ones between neighbours.
func (g *guide) gaps(placed []placement) []placement {
	var gaps []placement
	at := 0
	for _, p := range placed {
		gaps = append(gaps, placement{start: at, end: p.start})
		at = p.end
	}
	return append(gaps, placement{start: at, end: len(g.text)})
}

// insideRuns returns the strings that have a placed piece on both sides in their table.
// One at the edge of a run cannot be told from another feature's string.
func insideRuns(left []candidate, placed []placement) []string {
	var inside []string
	for _, c := range left {
		before := slices.ContainsFunc(placed, func(p placement) bool { return p.table == c.table && p.index < c.index })
		after := slices.ContainsFunc(placed, func(p placement) bool { return p.table == c.table && p.index > c.index })
		if before && after && strings.TrimSpace(c.text) != "" && !repeats(c, placed) {
			inside = append(inside, c.text)
		}
	}
	slices.Sort(inside)
	return slices.Compact(inside)
}
