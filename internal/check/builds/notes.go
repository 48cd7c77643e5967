package builds

import (
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/changelog"
	"reverify/internal/names"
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

type note struct {
	changelog.Note
	release string
}

// between returns the entries that lead from one build to the other, oldest first, and why they may not be all.
func (n Notes) between(a, b string) (entries []note, gap string) {
	if release.Compare(a, b) > 0 {
		a, b = b, a
	}
	switch {
	case n.Err != nil:
		return nil, "those were not read: " + n.Err.Error()
	case !release.Valid(a):
		return nil, "a build does not state its version"
	case a == b:
		return nil, "both builds are one release"
	case release.Compare(n.Log.Newest(), b) < 0:
		gap = "those end at " + n.Log.Newest()
	case release.Compare(n.Log.Oldest(), release.Next(a)) > 0:
		gap = "those begin at " + n.Log.Oldest()
	}
	for _, r := range slices.Backward(n.Log.Between(release.Next(a), b)) {
		for _, entry := range r.Entries {
			entries = append(entries, note{entry, r.Version})
		}
	}
	return entries, gap
}

// sign is what a note about a change has: one of the names, and if there are details, enough of those.
type sign struct {
	names, details []string
	enough         int
	// keywords take the place of those, and are as reports.Result.Keywords.
	keywords []string
}

// firstIn prefers a note that brings a change to one that fixes something about it.
func (s sign) firstIn(entries []note) (found note, isFound bool) {
	for _, entry := range entries {
		has := func(word string) bool { return names.Has(entry.Text, word) }
		lower := strings.ToLower(entry.Text)
		isAbsent := func(keyword string) bool {
			return !slices.ContainsFunc(strings.Split(strings.ToLower(keyword), "|"), func(stem string) bool {
				return strings.Contains(lower, stem)
			})
		}
		if !slices.ContainsFunc(s.names, has) && (s.keywords == nil || slices.ContainsFunc(s.keywords, isAbsent)) {
			continue
		}
		lacks := func(word string) bool { return !names.Has(lower, strings.ToLower(word)) }
		switch {
		case len(slices.DeleteFunc(slices.Clone(s.details), lacks)) < s.enough:
		case !strings.HasPrefix(entry.Text, "Fixed"):
			return entry, true
		case !isFound:
			found, isFound = entry, true
		}
	}
	return found, isFound
}

func signOf(c snapshot.Change, result reports.Result, updated snapshot.Snapshot) sign {
	spelled := spellings(c.Topic)
	switch model := modelNames(updated.Aliases[c.Name].Model); c.Aspect {
	case snapshot.Presence, snapshot.ForModel:
		return sign{names: spelled}
	case snapshot.Model:
		return sign{names: model}
	case snapshot.Price: // a note has the price whole with its first figure, or both figures apart
		return sign{names: append(spelled, model...), details: append(strings.Split(c.New[0], "/"), c.New[0]), enough: 2}
	case snapshot.Effort:
		return sign{names: append(spelled, model...), details: []string{"effort", c.New[0]}, enough: 2}
	case snapshot.ModelOrder:
		return sign{names: []string{"CLAUDE_CODE_SUBAGENT_MODEL"}}
	case snapshot.Conduct:
		entry, _ := behaviour.Named(c.Name)
		return sign{keywords: entry.Note}
	case snapshot.Sections:
		return sign{names: []string{"system prompt"}, details: slices.Concat(c.Gained(), c.Lost()), enough: 1}
	case snapshot.Prompt:
		return rewording([]string{"system prompt"}, result.Old, result.New)
	case snapshot.Description:
		return rewording(spelled, result.Old, result.New)
	}
	items := slices.Concat(c.Gained(), c.Lost())
	if !slices.ContainsFunc(items, isEverydayWord) && c.Aspect == snapshot.Fields {
		return sign{names: items} // a field that all hooks get is noted once, with no event's name
	}
	return sign{names: spelled, details: items, enough: 1}
}

func isEverydayWord(name string) bool {
	return !strings.ContainsFunc(name[1:], func(r rune) bool { return !unicode.IsLower(r) })
}

// spellings returns how a note would name a thing. An everyday word alone names nothing.
func spellings(thing snapshot.Topic) []string {
	name := thing.Name
	last := name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case thing.Kind == snapshot.CommandKind || thing.Kind == snapshot.SkillKind:
		return []string{"/" + name, "`" + name + "`", name + " skill"}
	case name == "":
		return nil
	case !isEverydayWord(last):
		return []string{last}
	case last != name:
		return []string{name}
	}
	return []string{"`" + name + "`", name + " " + thing.Kind.Noun(), name + " hook", name + " hooks"}
}

// modelNames returns an id such as claude-opus-5-5, and its name in prose, Opus 5.5.
func modelNames(id string) []string {
	if model, isID := names.ParseModel(id); isID {
		return []string{model.ID(), model.Spoken()}
	}
	return []string{id}
}

var tellingWord = lazy.Regexp(`[A-Za-z][\w-]{4,}`)

// rewording asks for more than the name, as the notes name a tool such as Bash in every release.
func rewording(spelled []string, old, updated string) sign {
	const enough = 3
	words := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(tellingWord().FindAllString(strings.ToLower(text), -1))))
	}
	details := slices.Concat(without(words(updated), words(old)), without(words(old), words(updated)))
	return sign{names: spelled, details: details, enough: max(min(enough, len(details)), len(details)/4, 1)}
}
