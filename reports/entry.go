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

// detail is how much of each kind an entry holds.
type detail struct {
	// quote is the length of a quotation, notes the number of release notes, and items the length of any other list.
	quote, notes, items int
}

// details gives way, from first to last, until the entry fits. What is left out is still counted.
var details = []detail{{220, 6, 12}, {160, 6, 8}, {120, 6, 6}, {100, 5, 5}, {90, 4, 4}, {70, 2, 3}, {50, 0, 2}}

// Markdown renders the round, from the baseline to now, as an entry for a changelog.
func (r Report) Markdown() string {
	var entry string
	for _, d := range details {
		entry = r.entry(d)
		if utf8.RuneCountInString(entry) <= maxEntry {
			break
		}
	}
	return entry
}

func (r Report) entry(d detail) string {
	heading := fmt.Sprintf("## %s (%s)", escape(cmp.Or(r.Version, r.DocsVersion, "Unknown version")), escape(r.Date))
	changes, moreNotes := r.changes(d)
	bullets := distinct(append(fileBullets(changes, d), r.suiteBullet(), r.recordedBullet(changes, moreNotes, d)))
	entry := heading + "\n\n" + r.opening(d) + "\n"
	if len(bullets) > 0 {
		entry += "\n- " + strings.Join(bullets, "\n- ") + "\n"
	}
	return entry
}

// leftOut says what a step that was skipped as a whole would have checked.
var leftOut = map[string]string{
	stepname.Changelog: "the release notes", stepname.Docs: "the docs", stepname.Compare: "the overrides",
	stepname.Claims: "the claims", stepname.Hooks: "the suites", stepname.Probe: "what the build does",
	stepname.Setup: "the setup's files", stepname.Versions: "the version lines",
}

// forEverySetup has the steps that need no configuration, so that skipping one always leaves a gap.
var forEverySetup = []string{"changelog", "probe", "setup"}

// opening is one sentence on what was checked against what, and what could not be.
func (r Report) opening(d detail) string {
	var sources []string
	if r.Version != "" {
		sources = append(sources, "Claude Code "+r.Version)
		if r.Baseline != "" && r.Baseline != r.Version {
			sources[0] += " (last reviewed: " + r.Baseline + ")"
		}
		if r.isDowngrade() {
			sources[0] = "a downgrade to " + sources[0]
		}
	}
	if len(r.Notes) > 0 {
		sources = append(sources, "the release notes of "+r.notesRange())
	}
	if r.DocsVersion != "" {
		sources = append(sources, "the docs as of "+r.DocsVersion)
	}
	opening := "Checked"
	if len(sources) > 0 {
		opening += " against " + inProse(sources)
	}
	if gaps := r.gaps(d); len(gaps) > 0 {
		opening += "; not checked: " + strings.Join(gaps, "; ")
	}
	return sentence(escape(opening))
}

func inProse(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func (r Report) notesRange() string {
	byRelease := func(a, b Note) int { return release.Compare(a.Release, b.Release) }
	first, last := slices.MinFunc(r.Notes, byRelease).Release, slices.MaxFunc(r.Notes, byRelease).Release
	return fmt.Sprintf("%s (%s)", strings.Join(distinct([]string{first, last}), "-"), plural.Count(len(r.Notes), "entry"))
}

func (r Report) gaps(d detail) []string {
	var steps []string
	for _, result := range r.Results {
		isWholeStep := result.Status == Skipped && result.ID == result.Step
		if isWholeStep && (result.Message == "not selected" || slices.Contains(forEverySetup, result.Step)) {
			steps = append(steps, leftOut[result.Step])
		}
	}
	unknown := filter(r.Results, func(result Result) bool { return result.Status == Unknown })
	return distinct(append([]string{inProse(distinct(steps))}, inBrief(unknown, d)...))
}

// inBrief gives each result's message, and a Group's with its subjects in place of ids.
func inBrief(results []Result, d detail) []string {
	var said []string
	for _, group := range byGroup(results) {
		if len(group) == 1 {
			said = append(said, group[0].inBrief(d))
			continue
		}
		var subjects []string
		for _, result := range group {
			subjects = append(subjects, result.Subject)
		}
		which := strconv.Itoa(len(group))
		if named := distinct(subjects); len(named) == len(group) && len(named) <= d.items {
			which = "`" + strings.Join(named, "`, `") + "`"
		}
		said = append(said, fmt.Sprintf("%s (%s)", group[0].Group, which))
	}
	return capped(distinct(said), d.items, "more")
}

// capped keeps the first items and counts the rest.
func capped(items []string, limit int, more string) []string {
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], fmt.Sprintf("and %d %s", len(items)-limit, more))
}

func (result Result) isSuite() bool { return result.Step == stepname.Hooks }

// suiteBullet adds up the suites that ran.
func (r Report) suiteBullet() string {
	var each []string
	passed, cases, allCounted := 0, 0, true
	for _, result := range r.Results {
		if !result.isSuite() || result.Status != Pass && result.Status != Fail {
			continue
		}
		got, gotErr := strconv.Atoi(result.Got.String())
		want, wantErr := strconv.Atoi(result.Want.String())
		passed, cases = passed+got, cases+max(want, got)
		allCounted = allCounted && gotErr == nil && wantErr == nil && result.Status == Pass
		each = append(each, escape(result.Message))
	}
	switch {
	case len(each) == 0:
		return ""
	case len(each) > 1 && allCounted:
		return fmt.Sprintf("Suites: %d of %d cases pass, in %d suites.", passed, cases, len(each))
	}
	return "Suites: " + sentence(strings.Join(each, "; "))
}

// recordedBullet has what changed upstream and needs no edit. How the checks went is not part of the record.
func (r Report) recordedBullet(changes []change, moreNotes int, d detail) string {
	var recorded []string
	for _, c := range changes {
		if c.isOnlyRecorded() {
			recorded = append(recorded, c.statement(d))
		}
	}
	if moreNotes > 0 {
		recorded = append(recorded, plural.Count(moreNotes, "more release note")+" may bear on the setup")
	}
	noted := filter(r.Results, func(result Result) bool {
		return result.isNoted() && !slices.Contains([]string{"extract", "compare", "hooks", "versions"}, result.Step)
	})
	for _, said := range inBrief(noted, d) {
		recorded = append(recorded, escape(said))
	}
	if len(recorded) == 0 {
		return ""
	}
	return "Recorded, not changed: " + inSentences(recorded)
}
