package builds

import (
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/internal/check/notes/rank"
	"reverify/internal/docs/english"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/behaviour"
	"reverify/reports"
)

// Notes is the release notes, or why they were not read.
type Notes struct {
	Log changelog.Log
	URL string
	Err error
}

// between returns the entries that lead from one build to the other, and why they may not be all.
func (n Notes) between(a, b string) (entries rank.Ranking, gap string) {
	if release.Compare(a, b) > 0 {
		a, b = b, a
	}
	switch {
	case n.Err != nil:
		return entries, "those were not read: " + n.Err.Error()
	case !release.Valid(a):
		return entries, "a build does not state its version"
	case a == b:
		return entries, "both builds are one release"
	case release.Compare(n.Log.Newest(), b) < 0:
		gap = "those end at " + n.Log.Newest()
	case release.Compare(n.Log.Oldest(), release.Next(a)) > 0:
		gap = "those begin at " + n.Log.Oldest()
	}
	return rank.Rank(n.Log.Between("0.0.0", b), n.Log.Between(release.Next(a), b), rank.Mine{}), gap
}

func signOf(c snapshot.Change, result reports.Result, updated snapshot.Snapshot) rank.Sign {
	sign, items := rank.Sign{Names: []string{c.Name}, Old: result.Old, New: result.New}, slices.Concat(c.Gained(), c.Lost())
	if c.Aspect == snapshot.Prompt || c.Aspect == snapshot.Sections {
		sign.Names = []string{"system prompt"}
	}
	switch model := []string{updated.Aliases[c.Name].Model}; c.Aspect {
	case snapshot.Model:
		sign.Names = model
	case snapshot.Price:
		sign.Names, sign.Keywords = model, []string{"price|Mtok"}
	case snapshot.Effort:
		sign.Names, sign.Keywords = model, []string{"effort", c.New[0]}
	case snapshot.ModelOrder:
		sign.Names = []string{snapshot.SubagentModelVariable}
	case snapshot.Conduct:
		entry, _ := behaviour.Named(c.Name)
		sign.Names, sign.Keywords = nil, entry.Note
	case snapshot.Fields, snapshot.Inputs, snapshot.Values, snapshot.Sections, snapshot.ToolName:
		if c.Aspect == snapshot.Fields && !slices.ContainsFunc(items, english.IsPlainWord) {
			return rank.Sign{Names: items} // a field that all hooks get is noted once, with no event's name
		}
		sign.Keywords = []string{strings.Join(items, "|")}
	}
	return sign
}
