package reports

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"

	"reverify/internal/dev/testenv"
)

func withStatuses(statuses ...Status) Report {
	var r Report
	for _, status := range statuses {
		r.Results = append(r.Results, Result{Step: "claims", Status: status})
	}
	return r
}

func TestExitCode(t *testing.T) {
	testenv.Equal(t, withStatuses(Pass, Skipped).ExitCode(), 0)
	testenv.Equal(t, withStatuses(Pass, Unknown).ExitCode(), 3)
	testenv.Equal(t, withStatuses(Unknown, Review).ExitCode(), 1)
	testenv.Equal(t, withStatuses(Fail).ExitCode(), 1)
	testenv.Equal(t, withStatuses(Skipped).Verdict(), "nothing was checked")
}

func TestMarkdownIsAChangelogEntry(t *testing.T) {
	report := Report{Version: "1.0.2", Baseline: "1.0.0", Date: "2030-01-02", Results: []Result{
		{Step: "claims", ID: "a", Status: Unknown, Group: "the docs are old", Next: "wait"},
		{Step: "claims", ID: "b", Status: Unknown, Group: "the docs are old", Next: "wait"},
		{Step: "compare", Status: Review, Message: "reworded", Old: "Call f(x) once.", New: "Call f(y) once.", Places: []Place{{File: "a b.md", Line: 3}}, Next: "rebase"},
		{Step: "hooks", Status: Pass, Noted: true, Message: "guard: 130 of 130 cases passed"},
		{Step: "probe", Status: Skipped, Message: "turned off"},
	}}
	testenv.Equal(t, report.Markdown(), `## 1.0.2 (2030-01-02)

Checked Claude Code 1.0.2 against baseline 1.0.0: 1 review, 2 unknown, 1 pass. Passed: hooks 1 of 1. Skipped: probe (turned off).

- `+"`a b.md`"+`: **review**, line 3: reworded. “Call ~~f(x)~~ **f(y)** once.” Next: rebase.
- Not checked: **unknown**: the docs are old (2): a, b. Next: wait.
- Recorded, not changed: guard: 130 of 130 cases passed.
`)
	testenv.Lacks(t, report.Text(false), "\x1b")
	testenv.Contains(t, report.Text(true), "\x1b[31m[-f(x)-]")
}

func TestValuesKeepTheirTypeInJSON(t *testing.T) {
	for want, value := range map[string]Value{`20`: Scalar("20"), `true`: Scalar("true"), `"2.10"`: Scalar("2.10"), `"NaN"`: Scalar("NaN"), `["a","b"]`: List([]string{"a", "b"})} {
		data, err := json.Marshal(value)
		testenv.Must(t, err)
		testenv.Equal(t, string(data), want)
		var back Value
		testenv.Must(t, json.Unmarshal(data, &back))
		testenv.Equal(t, back, value)
	}
}

const hostile = "</script><img src=x onerror=alert(1)> [x](javascript:alert(1)) ![i](http://h/i) `` `a` ` | a | @someone #12 *b* &lt;\n::error::boom\r\n## Fake ##[error] \x1b[2J\x9b\u202e \xff %0A"

func hostileReport(text string) Report {
	return Report{Version: text, Baseline: text, Coverage: []Coverage{{text, 1, []string{text}}}, Results: []Result{{
		Step: "claims", ID: text, Status: Fail, Message: text, Old: "a " + text, New: text + " b", Override: text, Next: text,
		Evidence: []Evidence{{Source: text, Text: text, URL: "javascript:" + text}}, Places: []Place{{File: text, Line: 1, Excerpt: text}},
	}}}
}

func staysText(t *testing.T, text string) {
	report := hostileReport(text)
	html, err := report.HTML()
	testenv.Must(t, err)
	data, err := report.JSON()
	testenv.Must(t, err)
	for _, output := range []string{report.Text(false), report.Markdown(), html, data, report.Annotations("ds"), report.Outputs("log")} {
		testenv.Equal(t, utf8.ValidString(output), true)
		testenv.Lacks(t, output, "\x1b", "\r")
	}
	testenv.Lacks(t, html, "<script", "<img", `href="javascript`)
	testenv.Lacks(t, regexp.MustCompile(`(?m)^ +`).ReplaceAllString(report.Text(false), ""), "\n::", "##[")
	if annotations := report.Annotations("ds"); strings.Count(annotations, "\n") > 1 {
		t.Errorf("more than one command: %q", annotations)
	}
	testenv.Equal(t, strings.Count(report.Outputs("log"), "\n"), 4)

	source := []byte(report.Markdown())
	testenv.Must(t, ast.Walk(goldmark.DefaultParser().Parse(gmtext.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.RawHTML, *ast.HTMLBlock, *ast.Link, *ast.Image, *ast.AutoLink, *ast.FencedCodeBlock:
			t.Errorf("%s in %s", n.Kind(), source)
		case *ast.Text:
			if n.Parent().Kind() != ast.KindCodeSpan && regexp.MustCompile(`@\w`).Match(n.Segment.Value(source)) {
				t.Errorf("a mention in %s", source)
			}
		}
		return ast.WalkContinue, nil
	}))
}

func FuzzOutsideTextStaysText(f *testing.F) {
	f.Add(hostile)
	f.Add("`@a` ``@b @c` \\`@d`")
	f.Fuzz(staysText)
}

func TestGitHubLimitsAreKept(t *testing.T) {
	report := hostileReport(strings.Repeat("long ", 100))
	report.Results = slices.Repeat(report.Results, 100)
	testenv.Equal(t, len(report.Summary()) < 65_536, true)
	testenv.Contains(t, report.Summary(), "more lines are in the full report")
	testenv.Equal(t, strings.Count(report.Annotations("."), "::error "), 10)
	testenv.Equal(t, hostileReport("a,b:%").Annotations("ds"), "::error file=ds/a%2Cb%3A%25,line=1,title=reverify a%2Cb%3A%25::a,b:%25. Next: a,b:%25\n")
}
