package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

func TestAConflictIsMarkedAndThenFails(t *testing.T) {
	u := madeUpUser(t)
	u.replace("SKILL.md", "twice", "once")
	u.expect(1, "run", "--claude", "new.exe")
	u.expect(1, "rebase", "--write")
	testenv.Contains(t, u.expect(2, "rebase").stderr, "resolve them first")
	for range 2 {
		testenv.Equal(t, open(u.report(1, "run", "--claude", "new.exe"), "compare"), "fail compare workflow-authoring")
		u.expect(0, "accept")
	}
}

func TestWhatARebaseWroteIsKnownInAFreshCloneUntilAccepted(t *testing.T) {
	u := madeUpUser(t)
	u.expect(1, "run", "--claude", "new.exe")
	accepted := u.read(".reverify/baseline.json")
	u.expect(0, "rebase", "--output", "preview.md")
	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "merged.json")
	testenv.Equal(t, u.read("SKILL.md"), u.read("preview.md"))
	testenv.Equal(t, u.read(".reverify/baseline.json"), accepted)

	clone := newUser(t, t.TempDir())
	testenv.Must(t, os.CopyFS(clone.dir, os.DirFS(u.dir)))
	testenv.Equal(t, open(clone.report(1, "run", "--only", "compare")), "review compare workflow-authoring:1")
	clone.expect(0, "accept")
	clone.expect(0, "run", "--only", "compare")
	_, err := os.Stat(clone.path(".reverify/merged.json"))
	testenv.Equal(t, os.IsNotExist(err), true)
}

func TestRebaseRefusesADowngradeAndAnOversizedOverride(t *testing.T) {
	u := madeUpUser(t)
	own := u.read("SKILL.md")
	u.write("older.exe", madeUpBuild("0.9.0", strings.Replace(bundled, "twice", "once", 1)))
	testenv.Contains(t, u.expect(1, "run", "--claude", "older.exe", "--only", "compare").stdout, "downgrade from 1.0.0 to 0.9.0")
	testenv.Contains(t, u.expect(2, "rebase", "--write").stderr, "--downgrade")
	testenv.Equal(t, u.read("SKILL.md"), own)
	testenv.Contains(t, u.expect(0, "rebase", "--downgrade").stdout, "every result once")
	u.write("SKILL.md", own+strings.Repeat("More of mine. ", 80_000))
	testenv.Contains(t, u.expect(2, "rebase", "--downgrade").stderr, "limit of 1 MiB")
}

func TestExtractMarksWhatItDidNotRead(t *testing.T) {
	u := newUser(t, t.TempDir())
	head, tail, _ := strings.Cut(bundled, "twice")
	u.write("claude.exe", string(fakebuild.Image("1.0.2", 6, tail, head)))
	u.write("like.md", bundled)
	testenv.Equal(t, u.expect(0, "extract", "--claude", "claude.exe", "--like", "like.md").stdout, head+"⟦twice⟧"+tail)
	testenv.Contains(t, u.expect(3, "extract", "--claude", "claude.exe").stderr, "unordered", "--like")
}

func TestRealUpgradeOnWindowsBuilds(t *testing.T) {
	u := realUser(t)
	u.expect(1, "run", "--claude", testenv.Build(t, "win32-x64", "2.1.322"))
	u.expect(0, "accept")
	args := []string{"run", "--claude", testenv.Build(t, "win32-x64", "2.1.358"), "--format", "md"}
	entry := u.expect(1, args...).stdout
	testenv.Contains(t, entry, "## 2.1.358 (", "Verify in batches", "130 of 130")
	testenv.Equal(t, u.expect(1, args...).stdout, entry)

	testenv.Equal(t, strings.Count(open(u.report(1, args[:3]...), "compare"), "review"), 7)

	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "with 0 conflicts")
	testenv.Contains(t, u.read(overrideFile), "agent(verifyPrompt(b), {model: 'sonnet', schema: VERDICTS_SCHEMA})")
	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "nothing to merge")
	testenv.Equal(t, open(u.report(1, args[:3]...), "compare"), "")
}

func TestRealProbeAndScanOfOneBuildInEitherOrder(t *testing.T) {
	probed := []string{"run", "--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "compare,probe"}
	scanned := []string{"run", "--claude", testenv.Build(t, "win32-x64", "2.1.358"), "--only", "compare"}
	u := realUser(t)
	u.write("reverify.yaml", "overrides: [{skill: workflow-authoring, file: "+overrideFile+"}]")
	own := u.read(overrideFile)
	u.expect(1, scanned...)
	u.expect(0, "accept")
	// The scan carried the user's own rule and a stale sentence. The probe shows both, and rebase writes neither.
	testenv.Contains(t, u.expect(1, probed...).stdout, "Default to omitting it", "that run on this machine")
	u.expect(0, "rebase", "--write")
	testenv.Equal(t, u.read(overrideFile) == own, true)
	u.expect(0, "accept")
	u.expect(0, scanned...)
}

func TestRealProbeAnswersForAnyBundledSkill(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.flags = []string{"--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "compare,probe"}
	u.write("SKILL.md", u.expect(0, "probe", u.flags[0], u.flags[1], "--skill", "simplify").stdout+"\nMine.\n")
	u.write("reverify.yaml", "overrides: [{skill: simplify, file: SKILL.md}]")
	testenv.Contains(t, u.expect(1, "run").stdout, "{+Mine.+}", "by the probe alone")
	testenv.Contains(t, u.expect(0, "probe", u.flags[0], u.flags[1], "--format", "json").stdout, `"model": "claude-opus-5-6"`)
}

func TestRealProbeAnswersWhenTheScanCannot(t *testing.T) {
	u := newUser(t, t.TempDir())
	whole := testenv.RunnableBuild(t, "2.1.358")
	build := testenv.Write(t, u.path(filepath.Base(whole)), testenv.Read(t, whole))
	testenv.Must(t, os.Truncate(build, 500<<20)) // it still runs, but its payload is too far from the end to be found
	u.write("SKILL.md", testenv.Read(t, testenv.Data(t, "rendered/2.1.322.md")))
	u.write("reverify.yaml", "claude: "+filepath.Base(build)+"\noverrides: [{skill: workflow-authoring, file: SKILL.md}]")
	u.expect(3, "run", "--only", "compare")
	testenv.Contains(t, u.expect(1, "run", "--only", "compare,probe").stdout, "Claude Code 2.1.358", "by the probe alone", "Verify in batches")
}
