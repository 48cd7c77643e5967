package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestDiffComparesWhatItCanOfBuildsThatDoNotRun(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.write("old.exe", madeUpBuild("1.0.0", bundled, "CLAUDE_CODE_CUPS"))
	u.write("new.exe", madeUpBuild("1.0.1", strings.Replace(bundled, "twice", "<b>thrice</b>", 1), "CLAUDE_CODE_MUGS"))
	u.write("notes.md", "## 1.0.1\n\n- Added `CLAUDE_CODE_MUGS`\n")
	args := []string{"diff", "old.exe", "new.exe", "--changelog", "notes.md"}
	testenv.Contains(t, u.expect(1, args...).stdout, "1.0.0 to 1.0.1: 3 changes in what could be compared", "prompts were not compared",
		"[-twice.-]", "`CLAUDE_CODE_CUPS` left the build's strings (!)", "`CLAUDE_CODE_MUGS` entered the build's strings (1.0.1)")
	testenv.Contains(t, u.expect(1, append(args, "--format", "md")...).stdout, "### Bundled text (1)", `\<b>thrice`)
	testenv.Equal(t, open(u.report(1, args...)), "review diff workflow-authoring:1\nreview diff variable.CLAUDE_CODE_CUPS\n"+
		"review diff variable.CLAUDE_CODE_MUGS\nunknown diff probe")
	u.expect(3, "diff", "old.exe", "old.exe", "--changelog", "notes.md")
	testenv.Contains(t, u.expect(2, "diff", "old.exe").stderr, "needs OLD NEW")
}

func TestBisectStepsOverABrokenReleaseAndSaysWhenThatLeavesARange(t *testing.T) {
	u := newUser(t, t.TempDir())
	cache := func(patch int, content string) {
		name := map[bool]string{true: "claude.exe", false: "claude"}[runtime.GOOS == "windows"]
		testenv.Write(t, filepath.Join(u.home, "cache", "builds", fmt.Sprint("1.0.", patch), name), content)
	}
	for patch := range 10 {
		names := []string{"TEA_CUPS", "TEA_MUGS"}[:1+patch/7]
		cache(patch, madeUpBuild(fmt.Sprint("1.0.", patch), bundled, names...))
	}
	cache(5, "not a build")
	args := []string{"bisect", "TEA_MUGS", "1.0.0", "1.0.9", "--offline"}
	found := u.expect(0, args...)
	testenv.Equal(t, found.stdout, "the name TEA_MUGS entered the build in 1.0.7\n  1.0.6: absent\n  1.0.7: present\n")
	testenv.Contains(t, found.stderr, "Stepping over 1.0.5")
	testenv.Equal(t, u.report(0, args...).Results[0].Release, "1.0.7")
	cache(6, "not a build")
	testenv.Contains(t, u.expect(3, args...).stdout, "one of the releases from 1.0.5 to 1.0.7")
	testenv.Contains(t, u.expect(2, "bisect", "TEA_JUGS", "1.0.0", "1.0.9", "--offline").stderr, "neither")
}

func TestRealDiffFindsAnAliasMoveWithItsNote(t *testing.T) {
	u := newUser(t, t.TempDir())
	text := u.expect(1, "diff", testenv.RunnableBuild(t, "2.1.319"), testenv.RunnableBuild(t, "2.1.322"),
		"--changelog", testenv.Data(t, "changelog/2.1.353.md")).stdout
	testenv.Contains(t, text, "it had claude-fable-5-1 (2.1.321)", "it had $10/$50 (2.1.321)", `"Finishing work"`)
	testenv.Lacks(t, text, "Left out")
}
