package guards

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/secret"
	"reverify/reports"
)

const correctRule = "correct the rule, or remove it"

// asked is what each list asks for.
var asked = map[string]witness.Verdict{"deny": witness.Denied, "ask": witness.Asks, "allow": witness.Through}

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
	l := j.numbered(line{"rules", rule.List + " rule " + rule.Quotable, "the " + rule.List + " rule `" + rule.Quotable + "`", rule.File, rule.Line})
	withoutSecrets(rule.Text, &rule.Trial, &rule.Nested, &rule.Untrusted)
	warning := secret.Line(strings.ReplaceAll(rule.Warning, rule.Text, rule.Quotable))
	if rule.Verdict == witness.NotOffered {
		if rule.Verdict = ""; strings.HasPrefix(rule.Tool, "mcp__") || strings.Contains(rule.Tool, "*") || slices.Contains(j.Tools, rule.Tool) {
			rule.Verdict = witness.Denied
		}
	}
	applies := rule.Verdict == asked[rule.List] || rule.List == "ask" && rule.Verdict == witness.Denied
	if !applies && j.DidNotLoad(rule.File, rule.Line) {
		j.keep(l, "", "")
		return reports.Skipped
	}
	id := rule.List + " rule " + tool + map[bool]string{true: "(…)"}[hasPattern]
	about := func(id, message string) *check.Cause {
		c := j.At(l.file, l.number, id, "%s", message)
		c.Subject = tool
		return c.Quoting("witness", outcome(rule.Trial)).Said(warning)
	}
	switch {
	case !applies && rule.Verdict != "":
		j.keep(l, "", rule.Verdict)
		return withoutEffect(about(id, l.title), rule)
	case strings.Contains(warning, "no known tool"):
		about("unknown tool in "+id, l.title+" names no tool that the build knows").Review(correctRule)
	case warning != "" && (!applies || witness.CoveredBy[tool] == ""):
		about(id, "the build warns about "+l.title).Review(correctRule)
	}
	j.compare(l, "", rule.Trial, "check that the rule should now do this, then accept the run")
	j.compare(l, " below", rule.Nested, anyDepth)
	if !applies {
		return reports.Skipped
	}
	if rule.Untrusted.Verdict == witness.Asks {
		c := j.At(l.file, l.number, "untrusted allow rules",
			"the project's allow rules do not apply in a folder that nobody has trusted, as in CI")
		c.Places = append(c.Places, j.InCI...)
		c.Quoting("witness", outcome(rule.Untrusted)).Review("pass the rules in the workflow with `--allowedTools`")
	}
	return reports.Pass
}

// withoutEffect completes the cause for a rule that does not apply to its witness. Its message is the rule's title.
func withoutEffect(c *check.Cause, rule witness.Rule) reports.Status {
	tool, mended, why, next := c.Subject, rule.Text, "", correctRule
	switch {
	case rule.Verdict == witness.Denied:
		c.ID, why = rule.List+" rule "+rule.Quotable, "a deny rule comes first"
	case witness.CoveredBy[tool] != "" && mended != tool:
		mended, why = witness.CoveredBy[tool]+mended[len(tool):], fmt.Sprintf("only `%s` rules are held against paths", witness.CoveredBy[tool])
	case tool != rule.Tool && names.Folded(tool) == names.Folded(rule.Tool):
		mended, why = rule.Tool+mended[len(tool):], "the tool is spelled `"+rule.Tool+"`"
	default:
		c.ID = rule.List + " rule " + rule.Quotable
	}
	for _, m := range mistakes {
		if changed := lazy.Regexp(m.pattern)().ReplaceAllString(mended, m.mended); changed != mended {
			c.ID, mended, why = rule.List+" rule "+tool+": "+m.why, changed, cmp.Or(why, m.why)
		}
	}
	const slash = "one leading slash counts from the folder of the settings, or from their project"
	switch rule.Slash {
	case witness.FromTheRoot:
		mended, why = strings.Replace(mended, "(/", "(//", 1), cmp.Or(why, slash)
	case witness.FromTheProject:
		why, next = cmp.Or(why, slash), "begin the path with `./` for each project, `~/` for your home or `//` for the disk"
	}
	if mended != rule.Text {
		next = cmp.Or(mend(c, rule.Text, mended, rule.List == "allow"), next)
	}
	status, message := reports.Review, c.Message+" has no effect"
	if rule.List != "allow" {
		c.ID, message = "unenforced "+c.ID, "the build does not enforce "+c.Message
		if rule.Slash != witness.FromTheProject {
			status = reports.Fail
		}
	}
	c.Message = strings.TrimSuffix(message+": "+why, ": ")
	c.Add(status, next)
	return status
}
