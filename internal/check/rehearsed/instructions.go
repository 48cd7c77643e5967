package rehearsed

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/reports"
)

// otherToolsKeys are what other editors call a rule's paths.
var otherToolsKeys = []string{"globs", "glob", "applyTo", "path", "Paths", "fileMatchPattern"}

func (j *judge) memory(file *rehearsal.File) {
	paths := file.Asks.Get("paths")
	foreign := slices.IndexFunc(file.Asks, func(e rehearsal.Field) bool { return slices.Contains(otherToolsKeys, e.Key) && !e.IsBlank })
	switch {
	case file.ToldLater:
		j.pass(file, "instructions on demand", "the build holds back %s, and loads it once a file that it is for is read", who)
	case isWide(file) && !file.Told:
		j.about(file, 1, "instructions not read", "the build does not read %s as text, so Claude gets none of it", who).
			Said("the session's first request lacks its words").Fail("save the file as UTF-8")
	case !file.Told && paths.Line > 0 && file.WasDue:
		j.about(file, paths.Line, "rules with dead paths", "no file matches the `paths` of %s, so it never loads", who).On("paths").
			Said("it read a file that each pattern means, and did not send the rule").
			Fail("write each pattern from the project's top, with forward slashes and no `./`")
	case !file.Told && (paths.Line > 0 || file.IsNested()):
		j.untried(file, "no file that it is for could be read")
	case !file.Told:
		j.about(file, 1, "instructions not loaded", "the build does not load %s", who).
			Said("the session's first request lacks its words").
			Review("give it the ending `.md`")
	case paths.Line > 0 && (file.MayBeMisread || firstWith(file.Said, "YAML") != ""):
		j.about(file, paths.Line, "rules with unread paths",
			"the build does not read the `paths`, and loads %s in every session", who).
			Said(cmp.Or(firstWith(file.Said), "it is in a session's first request")).
			Fail("quote each pattern, and begin the file with `---`")
	case paths.Line == 0 && foreign >= 0 && file.Asks.Value("alwaysApply") != "true" &&
		strings.Contains(file.Within, "rules/"):
		key := file.Asks[foreign]
		j.about(file, key.Line, "rules with "+key.Key, "the build ignores `%s`, and loads %s in every session", key.Key, who).
			On(key.Key).Said("it is in a session's first request").Renaming(key.Key, "paths", false).
			Fail("rename the key to `paths`")
	default:
		j.pass(file, "instructions loaded", "the build loads %s", who)
	}
}

func (j *judge) imported(file *rehearsal.File) {
	about := func(id, format string) *check.Cause {
		return j.At(file.Import.File, file.Import.Line, id, format, who).Of("import", "@"+file.Import.Written).On(file.Import.Written)
	}
	switch isTold := file.Told || file.ToldLater; {
	case !file.Importer.Told && !file.Importer.ToldLater || file.Import.Elsewhere:
		about("imports not tried", "not checked: %s, of another machine or in a file that a session starts without").Note()
	case file.Import.Target != "" && file.Layer == setup.ProjectScope && file.Root != file.Importer.Root:
		about("imports from outside", "not checked: %s, which a project loads only once you have approved it").Note()
	case isTold && file.Import.Target == "":
		about("missing import "+file.Import.Written, "%s leads to no file, and the build says nothing of it").
			Said("it takes the line for an import").Fail("correct the path, or put it between backticks if it is no import")
	case isTold:
		about("imports loaded", "the build loads %s").Add(reports.Pass, "")
	case file.Import.Target != "":
		about("imports not loaded", "the build does not load %s").Said("the session's first request lacks its words").
			Review("put a space after the path, save the file as UTF-8, and import through fewer files")
	}
}

func (j *judge) style(file *rehearsal.File) {
	switch {
	case j.misread(file):
	case slices.Contains(j.Loaded.Styles, file.Called):
		j.pass(file, "styles loaded", "the build loads %s", who)
	default:
		j.about(file, file.Asks.Get("name").Line, "styles not loaded", "the build does not list %s under its name", who).
			Said(strings.Join(j.Loaded.Styles, ", ")).Review(howToSave)
	}
}
