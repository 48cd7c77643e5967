package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"reverify/internal/base/plural"
	"reverify/internal/base/release"
	"reverify/internal/stepname"
)

// maxEntry is the size, in characters, of a log entry that a person would still paste.
const maxEntry = 6000

// entryWriter words a round, with at most quote characters in a quotation and items in a list.
type entryWriter struct {
	Report
	quote, items int
}

// Markdown renders the round, from the baseline to now, as an entry for a changelog.
// Detail gives way until the entry fits, and what is left out is still counted.
func (r Report) Markdown() string {
	for w := (entryWriter{r, 220, 12}); ; w.quote, w.items = w.quote*3/4, w.items*3/4 {
		if entry := w.entry(); utf8.RuneCountInString(entry) <= maxEntry || w.items <= 2 {
			return entry
		}
	}
}

func (w entryWriter) entry() string {
	entry := fmt.Sprintf("## %s (%s)\n\n%s\n", escape(cmp.Or(w.Version, w.DocsVersion, "Unknown version")), escape(w.Date), w.opening())
	if bullets := distinct(append(w.findingBullets(), w.suiteBullet(), w.recordedBullet())); len(bullets) > 0 {
		entry += "\n- " + strings.Join(bullets, "\n- ") + "\n"
	}
	return entry
}

// opening is one sentence on what was checked against what, and what could not be.
func (w entryWriter) opening() string {
	var sources []string
	if w.Version != "" {
		sources = append(sources, "Claude Code "+w.Version)
		if w.Baseline != "" && w.Baseline != w.Version {
			sources[0] += " (last reviewed: " + w.Baseline + ")"
		}
		if w.isDowngrade() {
			sources[0] = "a downgrade to " + sources[0]
		}
	}
	if len(w.Notes) > 0 {
		byRelease := func(a, b Note) int { return release.Compare(a.Release, b.Release) }
		ends := distinct([]string{slices.MinFunc(w.Notes, byRelease).Release, slices.MaxFunc(w.Notes, byRelease).Release})
		sources = append(sources, fmt.Sprintf("the release notes of %s (%s)", strings.Join(ends, "-"), plural.Count(len(w.Notes), "entry")))
	}
	if w.DocsVersion != "" {
		sources = append(sources, "the docs as of "+w.DocsVersion)
	}
	opening := "Checked"
	if len(sources) > 0 {
		opening += " against " + plural.And(sources)
	}
	if gaps := w.gaps(); len(gaps) > 0 {
		opening += "; not checked: " + strings.Join(gaps, "; ")
	}
	return sentence(escape(opening))
}

// leftOut says what a step that was skipped as a whole would have checked.
var leftOut = map[string]string{
	stepname.Changelog: "the release notes", stepname.Docs: "the docs", stepname.Compare: "the overrides",
	stepname.Claims: "the claims", stepname.Hooks: "the suites", stepname.Probe: "what the build does",
	stepname.Setup: "the setup's files", stepname.Versions: "the version lines",
}

// forEverySetup has the steps that need no configuration, so that skipping one always leaves a gap.
var forEverySetup = []string{stepname.Changelog, stepname.Probe, stepname.Setup}

func (w entryWriter) gaps() []string {
	var steps, unknown []string
	for _, result := range w.Results {
		if result.Unselected || result.Status == Skipped && result.ID == result.Step && slices.Contains(forEverySetup, result.Step) {
			steps = append(steps, leftOut[result.Step])
		}
	}
	for _, group := range byGroup(withStatus(w.Results, Unknown)) {
		if len(group) == 1 {
			unknown = append(unknown, w.inBrief(group[0]))
		} else {
			unknown = append(unknown, fmt.Sprintf("%s (%d)", group[0].Group, len(group)))
		}
	}
	return distinct(append([]string{plural.And(distinct(steps))}, capped(distinct(unknown), w.items, "more")...))
}

// suiteBullet adds up the suites that ran.
func (w entryWriter) suiteBullet() string {
	var each []string
	passed, allPass := 0, true
	for _, result := range w.Results {
		if result.Step == stepname.Hooks && (result.Status == Pass || result.Status == Fail) {
			got, err := strconv.Atoi(result.Got.String())
			passed, allPass = passed+got, allPass && err == nil && result.Status == Pass
			each = append(each, escape(result.Message))
		}
	}
	switch {
	case len(each) == 0:
		return ""
	case len(each) > 1 && allPass:
		return fmt.Sprintf("Suites: %d of %[1]d cases pass, in %d suites.", passed, len(each))
	}
	return "Suites: " + sentence(strings.Join(each, "; "))
}

// recordedBullet names the aliases that moved with no line that relies on them, and only counts the reading, as the
// user chose none of it.
func (w entryWriter) recordedBullet() string {
	recorded := mapped(filter(w.Results, Result.isAliasMove), func(moved Result) string { return escape(w.inBrief(moved)) })
	if reading := filter(w.Results, Result.isForReading); len(reading) > 0 {
		recorded = append(recorded, "the reading list had "+plural.Count(len(reading), "entry"))
	}
	if recorded == nil {
		return ""
	}
	return "Recorded, not changed: " + inSentences(recorded)
}
