package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestAnUpgradeIsReportedUntilItIsFollowedUp(t *testing.T) {
	u := madeUpUser(t)
	if clean := u.expect(0, "run", "--format", "md").stdout; strings.Count(clean, "\n") > 6 {
		t.Errorf("a clean run is not a few lines:\n%s", clean)
	}
	u.flags = []string{"--claude", "new.exe"}
	for range 2 {
		testenv.Equal(t, open(u.report(1, "run", "--write-log")), "review compare workflow-authoring:1\nreview versions README.md:1 (1.0.0)")
	}
	testenv.Equal(t, strings.Count(u.read("CHANGELOG.md"), "## 1.0.1 ("), 1)
	refused := u.expect(1, "versions", "--write")
	testenv.Contains(t, refused.stdout+refused.stderr, "+Checked against 1.0.1", "--force")

	merged := u.expect(0, "rebase").stdout
	testenv.Contains(t, merged, "Plan the cheap work first. Check every result three times.")
	u.expect(0, "rebase", "--write")
	testenv.Equal(t, u.read("SKILL.md"), merged)
	testenv.Equal(t, open(u.report(1, "run")), "review versions README.md:1 (1.0.0)")
	u.expect(0, "versions", "--write")
	testenv.Equal(t, u.read("README.md"), "Checked against 1.0.1 on "+today()+".\n\nOnce checked against 0.9.0 on 2019-01-01.\n")
	u.expect(0, "accept")
	testenv.Equal(t, u.report(0, "run").Baseline, "1.0.1")
}

func TestAcceptKeepsAFailAndWhatWasNotRun(t *testing.T) {
	u := madeUpUser(t)
	u.replace("docs/en/tea.md", "default: 8", "default: 9")
	u.expect(1, "run", "--claude", "new.exe", "--only", "claims,docs,extract")
	u.expect(0, "accept")
	report := u.report(1, "run", "--claude", "new.exe")
	testenv.Equal(t, open(report, "compare", "claims"), "review compare workflow-authoring:1\nfail claims cups")
	testenv.Equal(t, report.Baseline, "1.0.0")
	testenv.Contains(t, u.expect(0, "report").stdout, "[-8)-] {+9)+}", "文章.md:3", "默认 8 杯")
}

// upgraded is a made-up user whose runs now check 1.0.1, where upstream reworded a sentence of the override.
func upgraded(t *testing.T) *user {
	u := madeUpUser(t)
	u.flags = []string{"--claude", "new.exe"}
	return u
}

const baselineFile = ".reverify/baseline.json"

// refusesToAccept checks that accept exits 2, says why and leaves the baseline alone.
func (u *user) refusesToAccept(why string) {
	u.t.Helper()
	before := u.read(baselineFile)
	testenv.Contains(u.t, u.expect(2, "accept").stderr, why)
	testenv.Equal(u.t, u.read(baselineFile), before)
}

func TestAcceptSaysWhatItClosedAndWhatItDidNot(t *testing.T) {
	u := upgraded(t)
	u.replace("docs/en/tea.md", "default: 8", "default: 9")
	u.expect(1, "run", "--format", "json", "--output", "report.json")
	closed, left, _ := strings.Cut(u.expect(0, "accept").stdout, "does not close")
	testenv.Contains(t, closed, "Accepted the run on 1.0.1", "It closed", "(SKILL.md:3)")
	testenv.Contains(t, left, "(文章.md:3)")
	testenv.Lacks(t, left, "SKILL.md")
	testenv.Contains(t, u.expect(0, "accept").stdout, "It closed no finding")
}

func TestARunThatAPipeCutOffIsNotAcceptedNorIsTheOneBefore(t *testing.T) {
	u := madeUpUser(t)
	u.expect(0, "run")
	reader, writer, err := os.Pipe()
	testenv.Must(t, err)
	testenv.Must(t, reader.Close())
	cutOff := u.command(program, "run", "--no-probe", "--claude", "new.exe", "--write-log")
	cutOff.Stdout = writer
	testenv.Fails(t, errors.Join(cutOff.Run(), writer.Close()))
	testenv.Contains(t, u.read("CHANGELOG.md"), "## 1.0.1 (")
	u.refusesToAccept("never shown")
	u.expect(0, "report", "--format", "outputs")
	u.refusesToAccept("never shown")
	u.expect(0, "report")
	testenv.Contains(t, u.expect(0, "accept").stdout, "run on 1.0.1")
}

func TestARunIsNotFollowedUpOverABaselineFromGit(t *testing.T) {
	u := upgraded(t)
	old := u.read(baselineFile)
	u.expect(1, "run")
	u.expect(0, "accept")
	newer := u.read(baselineFile)
	u.write(baselineFile, old)
	u.expect(0, "run", "--claude", "old.exe")
	u.write(baselineFile, newer)
	u.refusesToAccept("the baseline has changed")
	testenv.Contains(t, u.expect(2, "versions", "--write").stderr, "the baseline has changed")
	u.write(baselineFile, strings.ReplaceAll(old, "\n", "\r\n")) // as git checks it out on Windows
	u.expect(0, "accept")
}

func TestTwoConfigsThatSharedABaselineKeepTheirOwnFindings(t *testing.T) {
	for _, order := range [][2]string{{"reverify.yaml", "work.yaml"}, {"work.yaml", "reverify.yaml"}} {
		u := upgraded(t)
		u.write("work.yaml", u.read("reverify.yaml"))
		u.replace(baselineFile, "\"format\": 3,\n  \"config\": \"reverify.yaml\",", `"format": 1,`)
		for _, name := range order {
			report := u.report(1, "run", "--config", name)
			testenv.Equal(t, report.Baseline+" "+open(report, "compare"), "1.0.0 review compare workflow-authoring:1")
			u.expect(0, "accept", "--config", name)
			testenv.Equal(t, open(u.report(1, "run", "--config", name), "compare"), "")
		}
	}
}

func TestADowngradeIsSaidAndNeedsAFlag(t *testing.T) {
	u := upgraded(t)
	u.expect(1, "run")
	u.expect(0, "accept")
	testenv.Contains(t, u.exec(program, "run", "--no-probe", "--format", "json").stderr, "downgrade")
	u.refusesToAccept("--downgrade")
	u.expect(0, "accept", "--downgrade")
	testenv.Equal(t, u.report(0, "run", "--claude", "old.exe").Baseline, "1.0.0")
}

func TestABaselineThatCannotBeTrustedIsLeftAlone(t *testing.T) {
	u := madeUpUser(t)
	u.replace(baselineFile, `"format": 3`, `"format": 99`)
	before := u.read(baselineFile)
	testenv.Contains(t, u.expect(2, "run").stderr+u.expect(2, "accept").stderr, "newer reverify")
	testenv.Equal(t, u.read(baselineFile), before)
}

func TestRunsAtOnceLoseNothing(t *testing.T) {
	u := madeUpUser(t)
	var running []*exec.Cmd
	for _, build := range []string{"old.exe", "new.exe", "old.exe", "new.exe"} {
		cmd := u.command(program, "run", "--no-probe", "--write-log", "--claude", build)
		testenv.Must(t, cmd.Start())
		running = append(running, cmd)
	}
	for i, cmd := range running {
		_ = cmd.Wait()
		testenv.Equal(t, cmd.ProcessState.ExitCode(), i%2)
	}
	testenv.Equal(t, strings.Count(u.read("CHANGELOG.md"), "\n## "), 3)
}

// A limit on file size makes a write stop half way, as a full disk or a kill does.
func TestAWriteThatStopsHalfWayLeavesTheOldFileWhole(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: needs Linux's ulimit")
	}
	u := madeUpUser(t)
	padding := strings.Repeat("\nA long line of mine.", 10_000)
	for _, file := range []string{"SKILL.md", "CHANGELOG.md"} {
		u.write(file, u.read(file)+padding)
	}
	u.replace(baselineFile, `"names": {`, fmt.Sprintf(`"names": {%q: true,`, padding))
	for file, args := range map[string]string{"CHANGELOG.md": "run --only claims --write-log", "SKILL.md": "rebase --write", baselineFile: "accept"} {
		u.expect(1, "run", "--claude", "new.exe")
		before := u.read(file)
		got := u.exec("/bin/sh", "-c", `ulimit -f 100; exec "$0" `+args, program)
		testenv.Contains(t, got.stderr, filepath.Base(file)+" is unchanged")
		testenv.Equal(t, u.read(file) == before, true)
	}
}

func TestALockedFileIsLeftWholeWithAClearError(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("skipped: only Windows locks a file that is open")
	}
	u := madeUpUser(t)
	u.expect(1, "run", "--claude", "new.exe")
	before := u.read("SKILL.md")
	editor, err := os.Open(u.path("SKILL.md"))
	testenv.Must(t, err)
	testenv.Contains(t, u.expect(2, "rebase", "--write").stderr, "is unchanged", "holds it")
	testenv.Must(t, editor.Close())
	testenv.Equal(t, u.read("SKILL.md"), before)
	u.expect(0, "rebase", "--write")
}
