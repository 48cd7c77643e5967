package builds

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func pair() (old, updated Build) {
	old = Build{Version: "1.0.0", Variables: []string{"CLAUDE_OLD"}, Snapshot: snapshot.Snapshot{
		Aliases:          map[string]snapshot.Alias{"tea": {Model: "claude-tea-1", Price: "$1/$2"}},
		Tools:            map[string]map[string][]string{"Stir": nil, "Pour": nil},
		ToolDescriptions: map[string]string{"Pour": "Pours tea. Mind the spout."},
		Keys:             map[string]snapshot.Option{"pot": {}},
	}}
	updated = Build{Version: "1.0.3", Variables: []string{"CLAUDE_NEW"}, Snapshot: snapshot.Snapshot{
		Aliases:          map[string]snapshot.Alias{"tea": {Model: "claude-tea-1-5", Price: "$3/$4"}},
		Tools:            map[string]map[string][]string{"Pour": nil},
		ToolDescriptions: map[string]string{"Pour": "Pours tea. Never pour boiling water."},
		Keys:             map[string]snapshot.Option{"pot": {}, "lid": {Description: "Covers the pot"}, "pot.maxSize": {}},
	}}
	return old, updated
}

func notesOf(t *testing.T, text string) Notes {
	log, err := changelog.Parse(text)
	testenv.Must(t, err)
	return Notes{Log: log}
}

func listed(results []reports.Result) string {
	var lines []string
	for _, r := range results {
		lines = append(lines, fmt.Sprint(r.Status, " ", r.ID, " ", r.Release, " ", r.Unmentioned))
	}
	return strings.Join(lines, "\n")
}

const notes = "## 1.0.3\n\n- Fixed the Pour tool closing the lid\n- Added `maxSize`\n\n" +
	"## 1.0.2\n\n- Fixed `maxSize` in a preview\n- Added Tea 1.5\n- Added `CLAUDE_NEW`\n\n## 1.0.0\n\n- Added the Stir tool\n"

func TestEachChangeHasTheNoteThatBroughtItOrIsMarked(t *testing.T) {
	old, updated := pair()
	results := Compare(old, updated, nil, notesOf(t, notes))
	testenv.Equal(t, listed(results), `review alias.tea.model 1.0.2 false
review alias.tea.price  true
review tool.Stir  true
review key.lid  true
review key.pot.maxSize 1.0.3 false
review tool.Pour.description  true
review variable.CLAUDE_OLD  true
review variable.CLAUDE_NEW 1.0.2 false`)
	testenv.Equal(t, results[3].Wording, "Covers the pot")
	testenv.Lacks(t, results[5].Old+results[5].New, "Pours tea")
}

func TestANoteMustTellOfTheChangeAndNotOnlyNameTheThing(t *testing.T) {
	of := func(version, effort, price, value, field, description string) Build {
		return Build{Version: version, Snapshot: snapshot.Snapshot{
			Aliases:    map[string]snapshot.Alias{"tea": {Model: "claude-tea-1", Effort: effort, Price: price}},
			Keys:       map[string]snapshot.Option{"potLid": {Values: []string{"shut", value}, Description: description}},
			HookFields: map[string][]string{"Stop": {"cwd", field}},
		}}
	}
	old, updated := of("1.0.0", "low", "$1/$2", "shut", "cwd", "Covers."), of("1.0.2", "high", "$3/$4", "ajar", "cup_size", "Covers tightly.")
	const naming = "## 1.0.1\n\n- Changed the icons of Tea 1, `potLid` and Stop hooks\n\n## 1.0.0\n\n- Added tea\n"
	const telling = "- Changed Tea 1 to high effort\n- Raised the price of Tea 1\n- Added `ajar` to `potLid`\n" +
		"- Added `cup_size` to what hooks get\n- Fixed `potLid` not closing tightly\n\n"
	testenv.Equal(t, strings.Count(listed(Compare(old, updated, nil, notesOf(t, "## 1.0.2\n\n"+telling+naming))), "1.0.2 false"), 5)
	testenv.Equal(t, strings.Count(listed(Compare(old, updated, nil, notesOf(t, "## 1.0.2\n\n- Fixed tea\n\n"+naming))), "true"), 5)
}

func TestNothingIsMarkedWhereTheNotesDoNotCoverTheRange(t *testing.T) {
	old, updated := pair()
	for gap, partial := range map[string]Notes{
		"end at 1.0.2":   notesOf(t, notes[strings.Index(notes, "## 1.0.2"):]),
		"begin at 1.0.2": notesOf(t, notes[:strings.Index(notes, "## 1.0.0")]),
		"status 500":     {Err: errors.New("HTTP status 500")},
	} {
		results := Compare(old, updated, nil, partial)
		testenv.Lacks(t, listed(results), "true")
		testenv.Contains(t, results[len(results)-1].Message, gap)
	}
}

func TestWhatWasNotObservedIsLeftOutAndNotGone(t *testing.T) {
	old, updated := pair()
	updated.Snapshot.Tools, updated.Snapshot.Unobserved = nil, map[snapshot.Part]string{snapshot.ToolsPart: "it hung"}
	got := listed(Compare(old, updated, nil, notesOf(t, notes)))
	testenv.Contains(t, got, "unknown 1.0.3 tools")
	testenv.Lacks(t, got, "Stir")
	updated.NotRun = errors.New("a build for windows cannot run here")
	testenv.Equal(t, listed(Compare(old, updated, nil, notesOf(t, notes))),
		"review variable.CLAUDE_OLD  true\nreview variable.CLAUDE_NEW 1.0.2 false\nunknown probe  false")
}
