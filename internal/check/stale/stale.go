// Package stale holds prose against the build as it is today, so it needs no baseline. It finds a model that is given
// as an alias's or as the current one, a price, and a tool, command, key or flag that is gone.
package stale

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/docs/article"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// Today is what prose is held against.
type Today struct {
	Build snapshot.Snapshot
	// Removal quotes the docs or the release notes where they say that a name is gone. The text is empty if they do
	// not, and the error says which of them was not read.
	Removal func(name string, role setup.Role) (reports.Evidence, error)
}

var proseKinds = []setup.Kind{setup.InstructionsKind, setup.ArticleKind, setup.AgentKind, setup.SkillKind}

// Check returns one result for each stale model, price or name, with all its lines.
func Check(user setup.Setup, today Today) []reports.Result {
	var found findings
	models, gone := newModels(user, today.Build), removedUses(user, today)
	for _, file := range user.Files {
		if !slices.Contains(proseKinds, file.Kind) {
			continue
		}
		lines := present(file)
		found.add(models.staleIn(file, lines)...)
		found.add(removedIn(lines, gone[file.Name])...)
	}
	return found
}

type findings []reports.Result

// add joins the results of one cause.
func (all *findings) add(results ...reports.Result) {
	for _, result := range results {
		at := slices.IndexFunc(*all, func(other reports.Result) bool { return other.ID == result.ID })
		if at < 0 {
			if result.Status != reports.Unknown {
				result.Status, result.Standing, result.UntilAccepted = reports.Review, true, true
				result.Next = "edit the line, or accept if it tells of the past"
			}
			*all = append(*all, result)
			continue
		}
		first, place := &(*all)[at], result.Places[0]
		if last := first.Places[len(first.Places)-1]; last.File != place.File || last.Line != place.Line {
			first.Places = append(first.Places, place)
		}
		if result.Fix != nil {
			first.Fix.Edits = append(first.Fix.Edits, result.Fix.Edits...)
		}
	}
}

const stamp = `(?:v?` + release.Pattern + `|20\d\d-\d\d-\d\d)`

var (
	heading      = lazy.Regexp(`^(#+) `)
	historyTitle = lazy.Regexp(`^##.*` + stamp + `|(?i:change ?log|release notes|(?:version|update|release) history)|更新记录|更新日志|变更`)
	datedLine    = lazy.Regexp(`^[\s*+•|>\[-]*(?:Version )?` + stamp + `[\]*]* ?[:：|(（—-]`)
)

// present returns the lines of a file that are not its history: a section or an entry with a version or a date.
func present(file setup.File) []article.Line {
	var lines []article.Line
	historyLevel := 0
	for _, line := range article.Lines(strings.Join(file.Lines, "\n")) {
		if level := heading().FindStringSubmatch(line.Text); level != nil && !line.Fenced {
			if len(level[1]) <= historyLevel {
				historyLevel = 0
			}
			if historyLevel == 0 && historyTitle().MatchString(line.Text) {
				historyLevel = len(level[1])
			}
		}
		if historyLevel == 0 && !datedLine().MatchString(line.Text) {
			lines = append(lines, line)
		}
	}
	return lines
}
