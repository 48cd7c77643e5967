package baseline

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/state/checksum"
	"reverify/reports"
)

// machine is a user's files, by name.
type machine map[string]string

func (m machine) files() *checksum.Files {
	return checksum.NewFiles(func(name string) string { return m[name] })
}

// run returns how each result stands with its files, and what accepting would keep.
func (m machine) run(accepted Accepted, results ...reports.Result) (string, Accepted) {
	next := accepted.Close(results, m.files())
	var said []string
	for _, r := range results {
		said = append(said, string(r.Status))
		for _, place := range r.Places {
			said = append(said, place.File)
		}
	}
	return strings.Join(said, " "), next
}

func typoIn(files ...string) reports.Result {
	r := reports.Result{ID: "typo", Status: reports.Review, Standing: true, UntilAccepted: true}
	for _, file := range files {
		r.Places = append(r.Places, reports.Place{File: file, Line: 1})
	}
	return r
}

func TestACauseIsAcceptedAFileAtATime(t *testing.T) {
	m := machine{"a.md": "tols: x\n", "b.md": "tols: x\n"}
	got, accepted := m.run(nil, typoIn("a.md"))
	testenv.Equal(t, got, "review a.md")
	got, _ = m.run(accepted, typoIn("a.md"))
	testenv.Equal(t, got, "skipped a.md")
	got, _ = m.run(accepted, typoIn("a.md", "b.md"))
	testenv.Equal(t, got, "review b.md")

	broken := typoIn("a.md")
	broken.Status = reports.Fail
	got, _ = m.run(accepted, broken)
	testenv.Equal(t, got, "fail a.md")
}

func TestOnlyAnEditOfASharedFileForgetsWhatWasAccepted(t *testing.T) {
	const before = "tols: x\n"
	for _, c := range []struct{ file, now, want string }{
		{"a.md", "tools: x\n", "review"},
		{"a.md", "# Moved\n" + before, "skipped"},
		{"a.md", "", "skipped"},
		{"~/.claude/a.md", "tools: x\n", "skipped"},
		{".claude/settings.local.json", "{}\n", "skipped"},
	} {
		_, accepted := machine{c.file: before}.run(nil, typoIn(c.file))
		_, accepted = machine{c.file: c.now}.run(accepted)
		got, _ := machine{c.file: before}.run(accepted, typoIn(c.file))
		testenv.Equal(t, got, c.want+" "+c.file)
	}
}

func TestAnIdFromFormat2HoldsInEveryFileUntilTheNextAccept(t *testing.T) {
	m := machine{"a.md": "tols: x\n", "b.md": "tols: x\n"}
	got, accepted := m.run(Accepted{anyFile: {"typo": {}}}, typoIn("a.md"))
	testenv.Equal(t, got, "skipped a.md")
	got, _ = m.run(accepted, typoIn("a.md", "b.md"))
	testenv.Equal(t, got, "review b.md")
}

func TestAWaiverLastsUntilItsLineOrItsEvidenceChanges(t *testing.T) {
	fail := func(evidence string, line int, files ...string) reports.Result {
		r := reports.Result{ID: "rule", Status: reports.Fail, Evidence: []reports.Evidence{{Text: evidence, Line: line}}}
		for _, file := range files {
			r.Places = append(r.Places, reports.Place{File: file, Line: line})
		}
		return r
	}
	accepted := Accepted{}
	waived := accepted.Waive(fail("it ran", 1, "a"), "I mean it", machine{"a": "deny x\n"}.files())
	testenv.Equal(t, fmt.Sprint(waived.Status, ": ", waived.Waived), "skipped: I mean it")
	for _, c := range []struct {
		machine
		reports.Result
		want string
	}{
		{machine{"a": "# Moved\n  deny x\n"}, fail("it ran", 2, "a"), "skipped a"},
		{machine{"a": "deny y\n"}, fail("it ran", 1, "a"), "fail a"},
		{machine{"a": "deny x\n"}, fail("it asked", 1, "a"), "fail a"},
		{machine{"a": "deny x\n", "b": "deny x\n"}, fail("it ran", 1, "a", "b"), "fail a b"},
		{machine{"a": "deny x\n"}, reports.Result{ID: "rule", Status: reports.Review, Standing: true, Places: waived.Places}, "review a"},
	} {
		got, _ := c.run(accepted, c.Result)
		testenv.Equal(t, got, c.want)
	}
}

func TestARehearsalMovesOnlyWhatTheRunSaw(t *testing.T) {
	var accepted, run Rehearsal
	for _, file := range []string{"seen", "unseen", "~/seen"} {
		accepted.Record("rules", file, "old", "denied")
		accepted.Record("hooks", file, "old", "ran")
	}
	run.Saw("rules", "seen")
	run.Record("rules", "~/seen", "new", "asked")
	testenv.Equal(t, fmt.Sprint(accepted.with(run)), "map[seen:map[hooks:map[old:ran]] "+
		"unseen:map[hooks:map[old:ran] rules:map[old:denied]] ~/seen:map[hooks:map[old:ran] rules:map[new:asked old:denied]]]")
}

func TestAProjectStartsFromTheClaudeFoldersBaselineAndThenHasItsOwn(t *testing.T) {
	folder := For(t.TempDir(), "")
	one, other := folder.In("/work/one", "~/.claude"), folder.In("/play/one", "~/.claude")
	testenv.Must(t, folder.Save(Baseline{Version: "1.0.0", Accepted: Accepted{"a.md": {"typo in a.md": {}}}}))
	b, err := one.Load()
	testenv.Must(t, err)
	testenv.Equal(t, b.Accepted.has("~/.claude/a.md", "typo in ~/.claude/a.md"), true)
	testenv.Must(t, one.Save(b.With(Baseline{Version: "1.0.1"})))
	testenv.Equal(t, versionIn(t, one)+" "+versionIn(t, other)+" "+versionIn(t, folder), "1.0.1 1.0.0 1.0.0")
}
