package main

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reverify/internal/dev/testenv"
)

func TestTheDemoShowsEachKindOfFinding(t *testing.T) {
	u := newUser(t, t.TempDir())
	testenv.Golden(t, "testdata/demo.txt", u.expect(0, "demo").stdout)
	for _, result := range u.report(0, "demo").Results {
		if result.Status.IsFinding() && result.Next == "" {
			t.Errorf("%s does not say what to do next", result.ID)
		}
	}
	for _, format := range reportFormats {
		testenv.Equal(t, u.expect(0, "demo", "--format", format).stdout, u.expect(0, "demo", "--format", format).stdout)
	}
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

func TestColourAndProgressAppearOnlyOnATerminal(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: needs Linux's script")
	}
	u := madeUpUser(t)
	onTerminal := func(env string) string {
		return u.exec(testenv.Program(t, "script"), "-qc", env+" '"+program+"' run", os.DevNull).stdout
	}
	testenv.Contains(t, onTerminal(""), "\x1b[1mNothing is broken", "docs ")
	testenv.Lacks(t, onTerminal("NO_COLOR=1"), "\x1b[1m")
	piped := u.expect(0, "run")
	testenv.Lacks(t, piped.stdout, "\x1b")
	testenv.Equal(t, piped.stderr, "")
}

func TestOutputWritesUTF8AndLeavesStandardOutputEmpty(t *testing.T) {
	u := newUser(t, t.TempDir())
	testenv.Equal(t, u.expect(0, "demo", "--output", "报告.txt").stdout, "")
	testenv.Equal(t, u.read("报告.txt"), u.expect(0, "demo").stdout)
	testenv.Contains(t, u.read("报告.txt"), "默认 8 个")
}
