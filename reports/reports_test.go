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
	result := Result{
		Step: "claims", ID: text, Subject: text, Status: Fail, Message: text, Next: text, Release: text,
		Old: "a " + text, New: text + " b", Override: text, Wording: text,
		Evidence: []Evidence{{Source: text, Text: text, URL: "javascript:" + text}},
		Places:   []Place{{File: text, Line: 1, Excerpt: "a " + text + "b", Words: text}}, Fix: &Fix{Summary: text},
	}
	note, edit, reading := result, result, result
	reading.Status, reading.Tentative, reading.Waived = Skipped, true, text
	note.Step, note.Subject = "changelog", ""
	edit.Step, edit.Subject, edit.Status, edit.Relation = "compare", "a"+text, Pass, "present"
	return Report{
		Version: text, Baseline: text, Build: text, Coverage: []Coverage{{text, 1, []string{text}}},
		Results: []Result{result, reading}, Account: []string{"Read " + text}, Mode: text, Closed: []Result{note, edit}, Notes: []Note{{Release: text, Text: text}},
	}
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
	testenv.Lacks(t, strings.Replace(html, "<script>"+searchScript, "", 1), "<script", "<img", `href="javascript`)
	testenv.Lacks(t, regexp.MustCompile(`(?m)^ +`).ReplaceAllString(report.Text(false), ""), "\n::", "##[")
	if annotations := report.Annotations("ds"); strings.Count(annotations, "\n") > 1 {
		t.Errorf("more than one command: %q", annotations)
	}
	testenv.Equal(t, strings.Count(report.Outputs("log"), "\n"), 4)

	source := []byte(report.Markdown() + "\n" + report.Summary())
	testenv.Must(t, ast.Walk(goldmark.DefaultParser().Parse(gmtext.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.RawHTML, *ast.HTMLBlock, *ast.Link, *ast.Image, *ast.AutoLink, *ast.FencedCodeBlock:
			t.Errorf("%s in %.300s", n.Kind(), source)
		case *ast.Text:
			if n.Parent().Kind() != ast.KindCodeSpan && regexp.MustCompile(`@\w`).Match(n.Segment.Value(source)) {
				t.Errorf("a mention in %.300s", source)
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
	testenv.Equal(t, hostileReport("a,b:%").Annotations("ds"), "::error file=ds/a%2Cb%3A%25,line=1,title=reverify a%2Cb%3A%25::a,b:%25: a,b:%25. See “a,b:%25”. It has a fix: `reverify fix` (a,b:%25).\n")
}
