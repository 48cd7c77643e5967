package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reverify/internal/config"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
	"reverify/internal/setup/settings"
)

func TestTheDemoShowsEachKindOfFinding(t *testing.T) {
	u := newUser(t, t.TempDir())
	testenv.Equal(t, open(u.report(0, "demo")), `review changelog DEMO_MAX_HELPERS
unknown changelog pending
review docs own-notes
review extract tidy:unread:1
review compare tidy:1
review compare tidy:2
fail claims helper-limit
unknown claims helper-naps
fail hooks guard hook
review versions README.md:1 (1.0.0)`)
	for _, result := range u.report(0, "demo").Results {
		if result.Status.IsFinding() && result.Next == "" {
			t.Errorf("%s does not say what to do next", result.ID)
		}
	}
	for _, format := range reportFormats {
		testenv.Equal(t, u.expect(0, "demo", "--format", format).stdout, u.expect(0, "demo", "--format", format).stdout)
	}
}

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

func TestAcceptKeepsAFailAndWhatWasNotRun(t *testing.T) {
	u := madeUpUser(t)
	u.replace("docs/en/tea.md", "default: 8", "default: 9")
	u.expect(1, "run", "--claude", "new.exe", "--only", "claims,docs,extract")
	u.expect(0, "accept")
	report := u.report(1, "run", "--claude", "new.exe")
	testenv.Equal(t, open(report, "compare", "claims"), "review compare workflow-authoring:1\nfail claims cups")
	testenv.Equal(t, report.Baseline, "1.0.0")
	testenv.Contains(t, u.expect(0, "report").stdout, "[-8)-] {+9)+}", "文章.md:3 默认 8 杯")
}

func TestOnlyAChangeOfWordsAroundAQuoteIsAFinding(t *testing.T) {
	u := madeUpUser(t)
	u.write("docs/en/tea.md", "# Tea\r\n\r\n> [!NOTE]\r\n> Always warm the [pot](https://example.com/pots.md).\r\n\r\n| Name       | Use |\r\n|:---|---|\r\n| `TEA_CUPS`    | How many cups. Defaults to eight |")
	u.expect(0, "run")
	u.replace("docs/en/tea.md", "Always", "Never")
	testenv.Equal(t, open(u.report(1, "run")), "review docs warm")
}

func TestANameThatLeftTheBuildIsReported(t *testing.T) {
	u := madeUpUser(t)
	u.write("new.exe", madeUpBuild("1.0.1", bundled, "TEA_CUPS_MAX"))
	u.flags = nil
	testenv.Equal(t, open(u.report(1, "run", "--claude", "new.exe"), "probe"), "review probe TEA_CUPS")
}

func TestWithNoConfigTheClaudeFolderIsChecked(t *testing.T) {
	u := newUser(t, t.TempDir())
	testenv.Write(t, filepath.Join(u.home, ".claude", "skills", "workflow-authoring", "SKILL.md"), bundled+" Mine.")
	testenv.Write(t, filepath.Join(u.home, ".claude", "skills", "my-own", "SKILL.md"), "Not an override.")
	testenv.Contains(t, u.expect(3, "run", "--only", "compare").stdout, "no Claude Code binary", "--claude PATH")
	testenv.Write(t, filepath.Join(u.home, ".local", "bin", "claude.exe"), madeUpBuild("1.0.0", bundled))
	testenv.Equal(t, open(u.report(1, "run", "--only", "compare")), "review compare workflow-authoring:1")
	u.expect(0, "accept")
	u.expect(0, "run", "--only", "compare")
}

func TestInitRecognisesASetup(t *testing.T) {
	u := newUser(t, t.TempDir())
	for name, text := range map[string]string{
		"skills/workflow-authoring/SKILL.md": "Derived from 1.0.2 and re-diffed against 1.0.7 on 2030-01-01.",
		"skills/tidy/SKILL.md":               "An override of the bundled skill.", "skills/mine/SKILL.md": "Mine.",
		"hooks/guard.ps1": "", "hooks/tests/hook tests.ps1": "$hook = $env:HOOK_UNDER_TEST", "hooks/tests/fixtures/test.ps1": "",
		"settings.snippet.json": "{}", "README.md": "Claude Code version: 1.0.7",
	} {
		u.write("ds/"+name, text)
	}
	testenv.Contains(t, u.expect(0, "init", "ds").stdout, "2 overrides, 1 suite, 1 settings file, 2 version lines", "reverify run --claude 1.0.7")
	c, err := config.Load(u.path("ds/reverify.yaml"))
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprintf("%q %v", c.Suites[0].Run, c.Suites[0].Env), `["pwsh" "-NoProfile" "-File" "hooks/tests/hook tests.ps1"] map[HOOK_UNDER_TEST:hooks/guard.ps1]`)
	testenv.Equal(t, c.Versions[1].Pattern, "re-diffed against {version} on {date}")
	testenv.Contains(t, u.expect(2, "init", "ds").stderr, "already exists")
}

func TestExtractMarksWhatItDidNotRead(t *testing.T) {
	u := newUser(t, t.TempDir())
	head, tail, _ := strings.Cut(bundled, "twice")
	u.write("claude.exe", string(fakebuild.Image("1.0.2", 6, tail, head)))
	u.write("like.md", bundled)
	testenv.Equal(t, u.expect(0, "extract", "--claude", "claude.exe", "--like", "like.md").stdout, head+"⟦twice⟧"+tail)
	testenv.Contains(t, u.expect(3, "extract", "--claude", "claude.exe").stderr, "unordered", "--like")
}

func TestUsageErrorsExit2AndSayWhatToDo(t *testing.T) {
	u := newUser(t, t.TempDir())
	for args, want := range map[string]string{
		"run --only clams":       `did you mean "claims"`,
		"run --format xml":       "use one of text, md, json, html",
		"run --config nope.yaml": "reverify init",
		"accept":                 "do `reverify run` first",
		"claims chek":            "unknown command",
		"claims check nope.yaml": "reverify claims suggest",
		"extract --claude nope":  "--claude PATH",
	} {
		got := u.expect(2, strings.Fields(args)...)
		testenv.Contains(t, got.stderr, want)
		testenv.Equal(t, got.stdout, "")
	}
}

func TestEveryCommandHasAnExampleAndCompletes(t *testing.T) {
	manual := testenv.Read(t, testenv.Repo("docs/commands.md"))
	for queue := []*cobra.Command{newRoot()}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		if cmd := queue[0]; !cmd.Hidden {
			testenv.Contains(t, cmd.Example, cmd.CommandPath())
			testenv.Contains(t, manual, cmd.CommandPath())
			cmd.Flags().VisitAll(func(flag *pflag.Flag) { testenv.Contains(t, manual, "--"+flag.Name) })
		}
	}
	u := newUser(t, t.TempDir())
	testenv.Contains(t, u.expect(0, "__complete", "run", "--only", "").stdout, "changelog\ndocs\n")
	testenv.Contains(t, u.expect(0, "completion", "powershell").stdout, "Register-ArgumentCompleter")
}

// The examples in docs/claims.md are one made-up page and the claims that it confirms.
func TestTheManualsExamplesHold(t *testing.T) {
	u := newUser(t, t.TempDir())
	for language, name := range map[string]string{"markdown": "docs/tea.md", "yaml": "claims.yaml"} {
		_, block, _ := strings.Cut(testenv.Read(t, testenv.Repo("docs/claims.md")), "```"+language+"\n")
		block, _, _ = strings.Cut(block, "\n```")
		u.write(name, block)
	}
	u.write("posts/tea.md", "默认 8 杯")
	u.write("changelog.md", "## 1.0.9\n- Nothing\n")
	testenv.Equal(t, u.report(0, "claims", "check", "claims.yaml", "--docs", "docs", "--changelog", "changelog.md").Verdict(), "no findings, 8 pass")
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
	for _, verdict := range []string{"no findings", "1 review"} {
		testenv.Contains(t, fire(), `{"systemMessage":"reverify: `, "a review started")
		var told string
		testenv.Eventually(t, "the review ends", func() bool { told = fire(); return told != "" })
		testenv.Contains(t, told, "1.0.0 ended with "+verdict, "report.html")
		testenv.Equal(t, fire(), "")
		u.write("old.exe", madeUpBuild("1.0.0", strings.Replace(bundled, "twice", "again", 1), "TEA_CUPS")) // the same version, another file
	}
	testenv.Must(t, os.Remove(u.path("reverify.yaml")))
	testenv.Contains(t, fire(), "cannot watch for upgrades")
	testenv.Contains(t, session.expect(0, "hook", "session-start", "--bogus").stdout, "systemMessage")
	u.expect(0, "hook", "remove")
	testenv.Equal(t, testenv.Read(t, settingsFile), "{\n  \"model\": \"opus\"\n}\n")
}

func TestColourAndProgressAppearOnlyOnATerminal(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: needs Linux's script")
	}
	u := madeUpUser(t)
	onTerminal := func(env string) string {
		return u.exec(testenv.Program(t, "script"), "-qc", env+" '"+program+"' run", os.DevNull).stdout
	}
	testenv.Contains(t, onTerminal(""), "\x1b[1mno findings", "docs ")
	testenv.Lacks(t, onTerminal("NO_COLOR=1"), "\x1b[1m")
	piped := u.expect(0, "run")
	testenv.Lacks(t, piped.stdout, "\x1b")
	testenv.Equal(t, piped.stderr, "")
}
