package compare

import (
	"slices"
	"sort"
	"strings"
)

// Relation says how an override stands to an upstream change.
type Relation string

// The relations.
const (
	Adopt    Relation = "adopt"    // the override mirrors the old words
	Conflict Relation = "conflict" // the override has its own words there, or none
	Present  Relation = "present"  // the override already has the change
)

// Upstream is a change to the bundled text, seen from an override.
type Upstream struct {
	Change
	Relation Relation
	// Override is what the override says in that place. OverrideLine is where, and OverrideOffset the same in bytes.
	Override                     string
	OverrideLine, OverrideOffset int
	// Moved marks a conflict whose words the override has in another place. Override and OverrideLine are then that place.
	Moved bool

	edits []edit
}

// ThreeWay lists the changes from base to updated and relates each to override.
func ThreeWay(base, updated, override string) []Upstream {
	t := newThreeWay(base, updated, override)
	var all []Upstream
	for _, l := range align(base, updated) {
		if l.kind != same {
			all = append(all, t.relate(l))
		}
	}
	return all
}

type threeWay struct {
	base, updated, override     string
	updatedLines, overrideLines lineIndex
	// ours links the base to the override.
	ours []link
	own  ownSentences
	// kept has the sentences of the updated text.
	kept map[string]int
}

func newThreeWay(base, updated, override string) threeWay {
	ours := align(base, override)
	return threeWay{
		base: base, updated: updated, override: override,
		updatedLines: indexLines(updated), overrideLines: indexLines(override),
		ours: ours, own: ownSentencesOf(override, ours), kept: positions(splitSentences(updated)),
	}
}

func (t threeWay) relate(l link) Upstream {
	u := Upstream{Change: l.change(t.base, t.updated, t.updatedLines), edits: l.edits(t.base, t.updated)}
	start, end := u.OldOffset, u.OldOffset+len(u.Old)
	if u.Old == "" {
		start, end = l.oldStart, l.oldEnd
	}
	ours := t.linksAt(start, end)
	u.Override, u.OverrideOffset = trimmed(t.override, ours[0].newStart, ours[len(ours)-1].newEnd)
	u.OverrideLine = t.overrideLines.at(u.OverrideOffset)
	mirrors := !slices.ContainsFunc(ours, func(o link) bool { return o.kind != same })
	switch {
	case !mirrors && u.isInOverride():
		u.Relation = Present
	case mirrors || u.Old == "" && !t.collides(u, ours):
		u.Relation = Adopt
	default:
		u.Relation = Conflict
	}
	t.followMove(&u, ours)
	return u
}

// linksAt returns the override's links for a range of the base; there is always one.
func (t threeWay) linksAt(start, end int) []link {
	touches := func(l link) bool {
		if start == end {
			return l.oldStart <= start && start <= l.oldEnd && (l.kind == replaced || l.oldStart == l.oldEnd)
		}
		return l.oldStart < end && start < l.oldEnd
	}
	first := sort.Search(len(t.ours)-1, func(i int) bool { return t.ours[i].oldEnd >= start })
	var found []link
	for _, l := range t.ours[first:] {
		if l.oldStart > end {
			break
		}
		if touches(l) {
			found = append(found, l)
		}
	}
	if found == nil {
		return t.ours[first : first+1]
	}
	return found
}

func (t threeWay) editsOf(links []link) []edit {
	var all []edit
	for _, l := range links {
		all = append(all, l.edits(t.base, t.override)...)
	}
	return all
}

func (t threeWay) collides(u Upstream, ours []link) bool {
	return slices.ContainsFunc(t.editsOf(ours), func(e edit) bool { return slices.ContainsFunc(u.edits, e.overlaps) })
}

// isInOverride reports whether the override holds the change, perhaps among words of its own.
func (u Upstream) isInOverride() bool {
	if u.New == "" {
		return u.Override == ""
	}
	// A short sentence is part of the longer one that upstream cut it from.
	old, updated, own := spaced(u.Old), spaced(u.New), spaced(u.Override)
	stillOld := u.Old != "" && strings.Contains(old, updated) && strings.Contains(own, old)
	if strings.Contains(own, updated) && !stillOld {
		return true
	}
	if u.Old == "" {
		return false
	}
	return holdsEdits(u.Old, u.New, u.Override)
}

// holdsEdits reports whether override is updated plus edits to words that upstream left alone.
func holdsEdits(old, updated, override string) bool {
	whole := func(a, b string) []edit { return link{0, len(a), 0, len(b), reworded}.edits(a, b) }
	upstream, own := whole(updated, old), whole(updated, override)
	for _, e := range own {
		for _, u := range upstream {
			if e.overlaps(u) || e.start == e.end && u.start == u.end && e.start == u.start {
				return false
			}
		}
	}
	return override != "" && editSize(own) < editSize(whole(old, override))
}

func editSize(edits []edit) int {
	size := 0
	for _, e := range edits {
		size += e.end - e.start + len(e.text)
	}
	return size
}

func spaced(text string) string { return " " + strings.Join(strings.Fields(text), " ") + " " }

// overlaps reports whether both edits touch the same words, or insert at the same place.
func (e edit) overlaps(other edit) bool {
	return e.start < other.end && other.start < e.end || e.start == other.start && e.end == other.end
}
