package stale

import (
	"cmp"
	"fmt"
	"slices"

	"reverify/internal/base/lazy"
	"reverify/internal/docs/article"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/reports"
)

var saysGone = lazy.Regexp(`移除|删除|弃用|废弃|取消|(?i:\blegacy\b|\bformer\b)`)

// removedUse is a mention of a name that is gone or, if err is set, that may be.
type removedUse struct {
	setup.Use
	evidence reports.Evidence
	err      error
}

// removedUses returns, by file, the mentions of what is said to be gone and is not in the build's own lists either.
func removedUses(user setup.Setup, today Today) map[string][]removedUse {
	type named struct {
		name string
		role setup.Role
	}
	told := map[named]removedUse{}
	for _, skill := range user.Skills {
		told[named{skill.Name, setup.Command}] = removedUse{}
	}
	byFile, facts := map[string][]removedUse{}, today.Build.Facts()
	for _, use := range user.Uses {
		if use.Binding {
			continue
		}
		key := named{use.Name, use.Role}
		gone, isKnown := told[key]
		if !isKnown && lacks(facts, use) {
			gone.evidence, gone.err = today.Removal(use.Name, use.Role)
		}
		told[key] = gone
		if gone.evidence.Text != "" || gone.err != nil {
			byFile[use.File] = append(byFile[use.File], removedUse{use, gone.evidence, gone.err})
		}
	}
	return byFile
}

// lists has the facts that list the names of a role, the main one first.
var lists = map[setup.Role][]string{
	setup.Tool: {"tools", "optional-tools", "matchers"}, setup.Command: {"commands"}, setup.Key: {"keys"}, setup.Flag: {"flags"},
}

// lacks proves nothing alone, as a terminal session has more than a scripted one.
func lacks(facts map[string][]string, use setup.Use) bool {
	isIt := func(name string) bool { return name == use.Name || names.LastPart(name) == use.Name }
	hasIt := func(list string) bool { return slices.ContainsFunc(facts[list], isIt) }
	return lists[use.Role] != nil && facts[lists[use.Role][0]] != nil && !slices.ContainsFunc(lists[use.Role], hasIt)
}

func removedIn(lines []article.Line, uses []removedUse) []reports.Result {
	var results []reports.Result
	for _, use := range uses {
		at, isPresent := slices.BinarySearchFunc(lines, use.Line, func(l article.Line, n int) int { return cmp.Compare(l.Number, n) })
		written := use.Name
		if use.Role == setup.Command {
			written = "/" + written
		}
		if !isPresent || !reliesOn(lines[at], written) {
			continue
		}
		result := reports.Result{
			ID: "removed:" + written, Subject: use.Name, Evidence: []reports.Evidence{use.evidence},
			Message: fmt.Sprintf("the %s `%s` was retired, and this build does not list it", use.Role, written),
		}
		if use.err != nil {
			result = reports.Result{
				ID: "removed", Status: reports.Unknown, Next: "run again when that can be read",
				Message: fmt.Sprintf("names in prose that this build does not list were not checked for removal, as %v", use.err),
			}
		}
		result.Places = []reports.Place{{File: use.File, Line: use.Line, Words: written}}
		results = append(results, result)
	}
	return results
}

// reliesOn reports whether a line has the name, and does not itself say that the name belongs to the past.
func reliesOn(line article.Line, name string) bool {
	line.Fenced = false // an example's comment can say so too
	relies := func(s article.Line) bool {
		return names.Has(s.Text, name) && !article.IsPast(s.Text) && !saysGone().MatchString(s.Text)
	}
	return slices.ContainsFunc(line.Sentences(), relies) && !english.Has(line.Text, english.Ending)
}
