package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// program is a copy of the test binary, which acts as reverify under that name.
var program string

func TestMain(m *testing.M) {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "reverify" {
		main()
	}
	os.Exit(withProgram(m))
}

func withProgram(m *testing.M) int {
	dir, dirErr := os.MkdirTemp("", "reverify-test-")
	defer os.RemoveAll(dir)
	if program = filepath.Join(dir, "reverify"); runtime.GOOS == "windows" {
		program += ".exe"
	}
	self, selfErr := os.Executable()
	data, readErr := os.ReadFile(self)
	if err := errors.Join(dirErr, selfErr, readErr, os.WriteFile(program, data, 0o755), os.Mkdir(sharedProbes(), 0o755)); err != nil {
		fmt.Println(err)
		return 1
	}
	return m.Run()
}

// user has a scratch home and cache, no Claude Code on PATH, and a proxy that leads nowhere.
type user struct {
	t         *testing.T
	dir, home string
	env       []string
	// flags are added to every run command.
	flags []string
}

func newUser(t *testing.T, dir string) *user {
	home := t.TempDir()
	u := &user{t: t, dir: dir, home: home, env: []string{
		"HOME=" + home, "USERPROFILE=" + home, "HOMEBREW_PREFIX=" + home, "REVERIFY_CACHE=" + filepath.Join(home, "cache"),
		"PATH=" + filepath.Join(home, "bin"), "HTTPS_PROXY=http://127.0.0.1:1", "GORACE=atexit_sleep_ms=0",
		"SystemRoot=" + os.Getenv("SystemRoot"), "TMP=" + os.TempDir(), "REVERIFY_MANAGED=" + filepath.Join(home, "managed"),
		"GOCOVERDIR=" + t.TempDir(), // or the program complains under go test -cover
	}}
	// What a build did is the same for every user, and slow to see again. Windows lets few make links.
	testenv.Must(t, os.Mkdir(filepath.Join(home, "cache"), 0o755))
	if runtime.GOOS != "windows" {
		testenv.Must(t, os.Symlink(sharedProbes(), filepath.Join(home, "cache", "probes")))
	}
	return u
}

// observesAfresh gives the user an empty cache of their own.
func (u *user) observesAfresh() { _ = os.Remove(filepath.Join(u.home, "cache", "probes")) }

func sharedProbes() string { return filepath.Join(filepath.Dir(program), "probes") }

// canRun puts programs on the user's PATH, and nothing else of their folders.
func (u *user) canRun(names ...string) {
	for _, name := range names {
		launcher := fmt.Sprintf("#!/bin/sh\nPATH=\"$PATH:/usr/bin:/bin\" exec '%s' \"$@\"\n", testenv.Program(u.t, name))
		testenv.Write(u.t, filepath.Join(u.home, "bin", name), launcher)
	}
}

type ended struct {
	code           int
	stdout, stderr string
}

func (u *user) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

func (u *user) exec(name string, args ...string) ended {
	u.t.Helper()
	var stdout, stderr strings.Builder
	cmd := u.command(name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.t.Fatal(err)
	}
	return ended{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect runs reverify, and ends the test on any other exit code.
func (u *user) expect(code int, args ...string) ended {
	u.t.Helper()
	if args[0] == "run" {
		args = slices.Concat(args[:1], u.flags, args[1:])
	}
	got := u.exec(program, args...)
	if got.code != code {
		u.t.Fatalf("reverify %q exited %d, not %d:\n%.4000s\n%s", args, got.code, code, got.stdout, got.stderr)
	}
	return got
}

func (u *user) report(code int, args ...string) (report reports.Report) {
	u.t.Helper()
	testenv.Must(u.t, json.Unmarshal([]byte(u.expect(code, append(args, "--format", "json")...).stdout), &report))
	return report
}

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }
func (u *user) read(name string) string { return testenv.Read(u.t, u.path(name)) }
func (u *user) write(name, text string) { testenv.Write(u.t, u.path(name), text) }

func (u *user) replace(name, old, updated string) {
	u.t.Helper()
	testenv.Contains(u.t, u.read(name), old)
	u.write(name, strings.Replace(u.read(name), old, updated, 1))
}

// open lists the results of the given steps that are neither passed nor skipped.
func open(report reports.Report, steps ...string) string {
	var lines []string
	for _, r := range report.Results {
		if r.Status != reports.Pass && r.Status != reports.Skipped && (steps == nil || slices.Contains(steps, r.Step)) {
			lines = append(lines, fmt.Sprint(r.Status, " ", r.Step, " ", r.ID))
		}
	}
	return strings.Join(lines, "\n")
}

const bundled = "# Workflow authoring reference\n\nPlan the work first. Check every result twice.\nIf all else fails, hand-author a continuation script."

func madeUpBuild(version, text string, names ...string) string {
	return string(fakebuild.Source(version, names, fakebuild.Module{Name: "a.js", Source: "var t=" + strconv.Quote(text)}))
}

// madeUpUser has an accepted, clean baseline at 1.0.0, and new.exe as an upgrade.
func madeUpUser(t *testing.T) *user {
	u := newUser(t, filepath.Join(t.TempDir(), "我的 ds"))
	for name, text := range map[string]string{
		"reverify.yaml": "claude: old.exe\ndocs: docs\nchangelog: docs/en/changelog.md\nsettings: [settings.json]\n" +
			"overrides: [{skill: workflow-authoring, file: SKILL.md}]\nversions: [{file: README.md, pattern: 'against {version} on {date}'}]\n",
		"claims.yaml": "claims:\n  - id: cups\n    kind: default\n    name: TEA_CUPS\n    value: 8\n    page: tea\n    since: 0.10\n    in: [{article: 文章.md, excerpt: 默认 8 杯}]\n" +
			"  - {id: warm, kind: quote, text: warm the pot, page: tea}\n",
		"文章.md":                "# 茶\n\nTEA_CUPS 默认 8 杯。\n",
		"README.md":            "Checked against 1.0.0 on 2020-01-01.\n\nOnce checked against 0.9.0 on 2019-01-01.\n",
		"CHANGELOG.md":         "# Log\n\n## 0.9.0 (2019-01-01)\n\n- Mine.\n",
		"SKILL.md":             strings.Replace(bundled, "Plan the work", "Plan the cheap work", 1) + "\n",
		"settings.json":        `{"env": {"TEA_CUPS": "4"}}`,
		"docs/llms.txt":        "- [Tea](/docs/en/tea.md)\n- [Pots](/docs/en/pots.md)\n- [Jugs](/docs/en/jugs.md)\n",
		"docs/en/tea.md":       "# Tea\n\nAlways warm the [pot](/en/pots).\n\n| Name | Use |\n| - | - |\n| `TEA_CUPS` | Cups (default: 8) |\n",
		"docs/en/pots.md":      "# Pots\n\nClay is best.\n",
		"docs/en/jugs.md":      "# Jugs\n\nFor milk.\n",
		"docs/en/changelog.md": "# Changelog\n\n## 1.0.1\n\n- Faster [pots](/docs/en/pots)\n\n## 1.0.0\n\n- Added `TEA_CUPS`\n",
		"old.exe":              madeUpBuild("1.0.0", bundled, "TEA_CUPS"),
		"new.exe":              madeUpBuild("1.0.1", strings.Replace(bundled, "twice", "three times", 1), "TEA_CUPS"),
	} {
		u.write(name, text)
	}
	u.flags = []string{"--no-probe"}
	u.expect(1, "run")
	u.expect(0, "accept")
	return u
}
