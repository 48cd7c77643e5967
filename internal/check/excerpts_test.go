package check

import (
	"strings"
	"testing"
	"unicode/utf8"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
	"reverify/reports"
)

func excerptOf(line, subject string, place reports.Place) reports.Place {
	user := setup.Setup{Files: []setup.File{{Source: setup.Source{Name: "a.md"}, Lines: []string{"first", line}}}}
	place.File = "a.md"
	shared := []reports.Place{place}
	results := []reports.Result{{Subject: "first", Places: shared}, {Subject: subject, Places: shared}}
	Excerpts(results, user)
	return results[1].Places[0]
}

func TestAPlaceShowsItsLineWithTheWordsOrTheSubject(t *testing.T) {
	for _, c := range []struct{ line, subject, words, want string }{
		{"  Use opus: it is Opus 5.5.", "opus", "Opus 5.5", "Opus 5.5"},
		{"İt is an Opus", "opus", "", "Opus"},
		{`"defaultMode": "plan"`, "permissions.defaultMode", "", "defaultMode"},
		{"an opusplan", "opus", "", ""},
		{"xBash(rm)", "", "Bash(", "Bash("},
		{"the secret was blanked", "", "hunter2", ""},
	} {
		got := excerptOf(c.line, c.subject, reports.Place{Line: 2, Words: c.words})
		testenv.Equal(t, got.Excerpt, strings.TrimSpace(c.line))
		testenv.Equal(t, got.Words, c.want)
	}
}

func TestALongLineIsCutAroundTheWords(t *testing.T) {
	for _, filler := range []string{"word ", "茶"} {
		long := strings.Repeat(filler, 400)
		for _, line := range []string{long + "$10/$50 " + long, "$10/$50 " + long, long + "$10/$50"} {
			got := excerptOf(line, "", reports.Place{Line: 2, Words: "$10/$50"}).Excerpt
			testenv.Contains(t, got, "$10/$50", "…")
			testenv.Contains(t, line, strings.Trim(got, "…"))
			if length := utf8.RuneCountInString(got); length < 100 || length > 130 {
				t.Errorf("%d characters: %s", length, got)
			}
		}
	}
}

func TestAPlaceWithNoLineOrItsOwnExcerptIsLeftAlone(t *testing.T) {
	for _, place := range []reports.Place{{}, {Line: 3}, {Line: 2, Excerpt: "mine"}} {
		testenv.Equal(t, excerptOf("a line", "line", place).Excerpt, place.Excerpt)
	}
}
