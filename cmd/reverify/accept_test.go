package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup/settings"
)

func TestAnUpgradeIsReportedUntilItIsFollowedUp(t *testing.T) {
	u := madeUpUser(t)
	if clean := u.expect(0, "run", "--format", "md").stdout; strings.Count(clean, "\n") > 6 {
		t.Errorf("a clean run is not a few lines:\n%s", clean)
	}
	u.flags = append(u.flags, "--claude", "new.exe")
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

func TestTheHookUsesOnlyItsOwnConfigAndAlwaysExits0(t *testing.T) {
	u := madeUpUser(t)
	settingsFile := testenv.Write(t, filepath.Join(u.home, ".claude", "settings.json"), "{\n  \"model\": \"opus\"\n}\n")
	u.expect(0, "hook", "install")
	installed := testenv.Read(t, settingsFile)
	testenv.Contains(t, u.expect(0, "hook", "install").stdout, "already")
	testenv.Equal(t, testenv.Read(t, settingsFile), installed)
	testenv.Equal(t, testenv.Read(t, settingsFile+".reverify-1.bak"), "{\n  \"model\": \"opus\"\n}\n")
	var registered struct {
		Hooks map[string][]struct{ Hooks []settings.Command }
	}
	testenv.Must(t, json.Unmarshal([]byte(installed), &registered))
	hook := registered.Hooks["SessionStart"][0].Hooks[0]

	session := *u
	session.dir = t.TempDir()
	session.write("reverify.yaml", "this: would be an error")
	fire := func() string { return session.expect(0, hook.Args...).stdout }
	u.write("old.exe", madeUpBuild("1.0.0", strings.Replace(bundled, "twice", "again", 1), "TEA_CUPS")) // the same version, another file
	testenv.Equal(t, fire(), "")
	var told string
	testenv.Eventually(t, "the review ends", func() bool { told = fire(); return told != "" })
	testenv.Contains(t, told, `{"systemMessage":"reverify: Claude Code 1.0.0: `, "SKILL.md", "reverify report --config", "report.html")
	testenv.Equal(t, fire(), "")
	testenv.Must(t, os.Remove(u.path("reverify.yaml")))
	testenv.Contains(t, fire(), "cannot watch for upgrades")
	testenv.Contains(t, session.expect(0, "hook", "session-start", "--bogus").stdout, "systemMessage")
	u.expect(0, "hook", "remove")
	testenv.Equal(t, testenv.Read(t, settingsFile), "{\n  \"model\": \"opus\"\n}\n")
}

func TestABaselineThatCannotBeTrustedIsLeftAlone(t *testing.T) {
	u := madeUpUser(t)
	u.replace(".reverify/baseline.json", `"format": 2`, `"format": 99`)
	before := u.read(".reverify/baseline.json")
	testenv.Contains(t, u.expect(2, "run").stderr+u.expect(2, "accept").stderr, "newer reverify")
	testenv.Equal(t, u.read(".reverify/baseline.json"), before)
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
	u.replace(".reverify/baseline.json", `"names": {`, fmt.Sprintf(`"names": {%q: true,`, padding))
	for file, args := range map[string]string{"CHANGELOG.md": "run --only claims --write-log", "SKILL.md": "rebase --write", ".reverify/baseline.json": "accept"} {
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
	testenv.Contains(t, u.expect(2, "rebase", "--write").stderr, "is unchanged", "close the program")
	testenv.Must(t, editor.Close())
	testenv.Equal(t, u.read("SKILL.md"), before)
	u.expect(0, "rebase", "--write")
}
