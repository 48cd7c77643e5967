package guards

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/rehearsal/witness"
	"reverify/reports"
)

// coveredBy names the rule that the build applies to a tool's paths, in place of the tool's own.
var coveredBy = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read", "Grep": "Read"}

// mistake is a way to write a rule that has one right answer.
type mistake struct{ pattern, mended, why string }

var mistakes = []mistake{
	{`^(\w+\()(?:command|file_path|path): ?`, "$1", "a rule takes the value without the field's name"},
	{`^(\w+\()(?:\$\{?HOME\}?|%USERPROFILE%)/`, "$1~/", "a rule expands no variable"},
	{`^(\w+\()\$\{?CLAUDE_PROJECT_DIR\}?/`, "$1./", "a rule expands no variable"},
	{`^(Bash\([\w-]+):\* `, "$1 * ", "`:*` is a wildcard only at the end"},
	{` :\*\)$`, ":*)", "a space before `:*` becomes a part of the command"},
	{`^(WebFetch\()(?:domain:)?(?:https?://)?([\w.*-]+)/?\*?\)$`, "${1}domain:$2)", "it takes `domain:` and a host alone"},
}

func (j *judge) rule(rule witness.Rule) reports.Status {
	tool, _, hasPattern := strings.Cut(rule.Quotable, "(")
	l := j.lineOf("rules", rule.List+" rule "+rule.Quotable, "the "+rule.List+" rule `"+rule.Quotable+"`",
		reports.Place{File: rule.File, Line: rule.Line})
	withoutSecrets(rule.Text, &rule.Trial, &rule.Nested, &rule.Untrusted)
	if rule.Quotable != rule.Text {
		rule.Warning = strings.ReplaceAll(rule.Warning, rule.Text, rule.Quotable)
	}
	if rule.Verdict == witness.NotOffered {
		if rule.Verdict = ""; strings.HasPrefix(rule.Tool, "mcp__") || strings.Contains(rule.Tool, "*") || slices.Contains(j.Tools, rule.Tool) {
			rule.Verdict = witness.Denied
		}
	}
	applies := rule.Verdict == witness.Denied && rule.List != "allow" || rule.Verdict == witness.Asks && rule.List == "ask" ||
		rule.Verdict == witness.Through && rule.List == "allow"
	if !applies && j.DidNotLoad(rule.File, rule.Line) {
		j.keep(l, "", witness.Trial{})
		return reports.Skipped
	}
	r := reports.Result{
		ID: rule.List + " rule " + tool, Subject: tool, Status: reports.Review, Places: []reports.Place{l.place},
		Evidence: evidence(rule.Trial, rule.Warning), Next: "correct the rule, or remove it",
	}
	if hasPattern {
		r.ID += "(…)"
	}
	switch {
	case strings.Contains(rule.Warning, "no known tool") && (applies || rule.Verdict == ""):
		r.ID, r.Message = "unknown tool in "+r.ID, l.title+" names no tool that the build knows"
		j.report(r)
	case rule.Warning != "" && (rule.Verdict == "" || applies && coveredBy[tool] == ""):
		r.Message = "the build warns about " + l.title
		j.report(r)
	}
	if !applies && rule.Verdict != "" {
		j.keep(l, "", rule.Trial)
		return j.report(withCause(r, rule, l))
	}
	j.compare(l, "", rule.Trial, "check that the rule should now do this, then accept the run")
	j.compare(l, " below", rule.Nested, anyDepth)
	if applies && rule.Untrusted.Verdict == witness.Asks {
		r.ID, r.Subject, r.Places = "untrusted allow rules", "", append(r.Places, j.InCI...)
		r.Message = "the project's allow rules do not apply in a folder that nobody has trusted, as in CI"
		r.Evidence, r.Next = evidence(rule.Untrusted), "pass the rules in the workflow with `--allowedTools`"
		j.report(r)
	}
	if applies {
		return reports.Pass
	}
	return reports.Skipped
}

// withCause completes the result for a rule that does not apply to its witness.
func withCause(r reports.Result, rule witness.Rule, l line) reports.Result {
	tool, mended, why := r.Subject, rule.Text, ""
	switch {
	case coveredBy[tool] != "" && mended != tool:
		mended, why = coveredBy[tool]+mended[len(tool):], fmt.Sprintf("only `%s` rules are held against paths", coveredBy[tool])
	case tool != rule.Tool && strings.EqualFold(strings.TrimSpace(tool), rule.Tool):
		mended, why = rule.Tool+mended[len(tool):], "the tool is spelled `"+rule.Tool+"`"
	default:
		r.ID = rule.List + " rule " + rule.Quotable
	}
	for _, m := range mistakes {
		if changed := lazy.Regexp(m.pattern)().ReplaceAllString(mended, m.mended); changed != mended {
			mended, why = changed, cmp.Or(why, m.why)
			r.ID = rule.List + " rule " + tool + ": " + m.why
		}
	}
	const slash = "one leading slash counts from the folder of the settings, or from their project"
	switch rule.Slash {
	case witness.FromTheRoot:
		mended, why = strings.Replace(mended, "(/", "(//", 1), cmp.Or(why, slash)
	case witness.FromTheProject:
		why, r.Next = cmp.Or(why, slash), "begin the path with `./` for each project, `~/` for your home or `//` for the disk"
	}
	r.Message = l.title + " has no effect"
	if rule.List != "allow" {
		r.ID, r.Message = "unenforced "+r.ID, "the build does not enforce "+l.title
		if rule.Slash != witness.FromTheProject {
			r.Status = reports.Fail
		}
	}
	if why != "" {
		r.Message += ": " + why
	}
	if mended != rule.Text {
		if mend(&r, rule.Text, mended); r.Fix != nil {
			r.Fix.Loosens = rule.List == "allow"
		}
	}
	return r
}
