package drift

import (
	"regexp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/behaviour"
	"reverify/reports"
)

// behaviourResult points at each line that uses one of a moved behaviour's names.
func (j joiner) behaviourResult(change snapshot.Change) reports.Result {
	entry, _ := behaviour.Named(change.Name)
	result := resultOf(change)
	result.Keywords, result.Places = entry.Note, j.relyingOnBehaviour(entry)
	if entry.IsSet && len(change.Lost()) == 0 && result.Places != nil { // all that those lines read is still there
		result.Status, result.Tentative = reports.Skipped, true
		return result
	}
	return settled(result)
}

func (j joiner) relyingOnBehaviour(entry behaviour.Behaviour) []reports.Place {
	_, isDecided := j.user.Variable(entry.Unless)
	isReplaced := slices.ContainsFunc(j.user.Agents, func(d setup.Definition) bool { return d.Name == entry.Agent })
	if isDecided || isReplaced && entry.Agent != "" {
		return nil
	}
	pattern := regexp.MustCompile("(?i)" + entry.Relies)
	files := slices.DeleteFunc(slices.Clone(j.user.Files), func(file setup.File) bool {
		return !strings.HasSuffix(file.Name, entry.In)
	})
	places := append(placesIn(files, pattern.FindString), j.blockingHooks(entry.Blocking)...)
	return append(places, check.Marked(j.user.UsesOf(entry.Agent, setup.Agent), entry.Agent)...)
}

var blocks = lazy.Regexp(`\bblock\b|\bexit[ (]*2\b`)

// blockingHooks returns the lines with which the hooks of an event block it.
func (j joiner) blockingHooks(event string) []reports.Place {
	var places []reports.Place
	for _, hook := range j.user.Hooks {
		if hook.Event != event {
			continue
		}
		if script, isRead := j.user.FileNamed(hook.Script); isRead {
			places = append(places, placesIn([]setup.File{script}, blocks().FindString)...)
		} else if words := blocks().FindString(j.line(hook.File, hook.Line)); words != "" {
			places = append(places, reports.Place{File: hook.File, Line: hook.Line, Words: words})
		}
	}
	return places
}
