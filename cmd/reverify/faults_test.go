package main

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"reverify/internal/dev/testenv"
)

func utf16LE(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"BOM":              func(text string) string { return "\uFEFF" + text },
		"CRLF":             crlf,
		"UTF-16":           func(text string) string { return utf16LE(crlf(text)) },
		"no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
	} {
		t.Run(name, func(t *testing.T) {
			u := madeUpUser(t)
			want := u.expect(1, "run", "--claude", "new.exe", "--format", "json").stdout
			merged, log := u.expect(0, "rebase").stdout, u.read("CHANGELOG.md")
			for _, file := range []string{"reverify.yaml", "claims.yaml", "文章.md", "README.md", "CHANGELOG.md", "SKILL.md", "settings.json",
				"docs/llms.txt", "docs/en/tea.md", "docs/en/changelog.md", ".reverify/baseline.json"} {
				u.write(file, save(u.read(file)))
			}
			u.expect(0, "run")
			testenv.Equal(t, u.expect(1, "run", "--claude", "new.exe", "--format", "json", "--write-log").stdout, want)
			u.expect(0, "rebase", "--write")
			testenv.Equal(t, u.read("SKILL.md"), save(merged))
			testenv.Equal(t, strings.HasPrefix(u.read("CHANGELOG.md"), save("# Log\n\n## 1.0.1 (")), true)
			testenv.Equal(t, strings.HasSuffix(u.read("CHANGELOG.md"), save(log)[len(save("# Log\n\n#"))-1:]), true)
		})
	}
}

func TestAFileInALegacyCodePageIsRefusedNotMangled(t *testing.T) {
	u := madeUpUser(t)
	u.write("CHANGELOG.md", "# \xc8\xd5\xd6\xbe\n")
	testenv.Contains(t, u.expect(2, "run", "--write-log").stderr, "CHANGELOG.md", "save it as UTF-8")
	testenv.Equal(t, u.read("CHANGELOG.md"), "# \xc8\xd5\xd6\xbe\n")
}

// serve publishes the user's docs, and returns the pages asked for since the last call.
func (u *user) serve() (asked func() string) {
	var mutex sync.Mutex
	var paths []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		paths = append(paths, path.Base(r.URL.Path))
		mutex.Unlock()
		if data, err := os.ReadFile(u.path("docs" + r.URL.Path)); err == nil {
			_, _ = w.Write(data)
		} else {
			http.NotFound(w, r)
		}
	}))
	u.t.Cleanup(server.Close)
	u.flags = append(u.flags, "--docs", server.URL)
	return func() string {
		mutex.Lock()
		defer mutex.Unlock()
		defer func() { paths = nil }()
		return strings.Join(slices.Sorted(slices.Values(paths)), " ")
	}
}

func TestOnlyAffectedPagesAreFetchedUntilAFactMoves(t *testing.T) {
	u := madeUpUser(t)
	asked := u.serve()
	u.expect(1, "run", "--claude", "new.exe")
	testenv.Equal(t, asked(), "changelog.md llms.txt pots.md tea.md")
	u.expect(0, "run", "--offline")
	testenv.Equal(t, asked(), "")
	u.write("docs/en/jugs.md", "# Jugs\n\n### `TEA_CUPS`\n\n* **Default**: `8`\n")
	u.replace("docs/en/tea.md", "TEA_CUPS", "TEA_MUGS")
	testenv.Contains(t, u.expect(0, "run").stdout, "now on jugs")
	testenv.Equal(t, asked(), "changelog.md jugs.md llms.txt pots.md tea.md")
}

func TestABadAnswerIsUnknownAndNeverAnAbsence(t *testing.T) {
	u := madeUpUser(t)
	u.serve()
	u.expect(0, "run")
	u.write("docs/en/tea.md", u.read("docs/en/pots.md"))
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs tea\nunknown claims cups\nunknown claims warm")
	u.write("docs/llms.txt", "<!doctype html><html></html>")
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs index\nunknown claims cups\nunknown claims warm")
	u.expect(0, "run", "--offline")
}

func TestABrokenBuildDoesNotStopTheOtherSteps(t *testing.T) {
	u := madeUpUser(t)
	u.write("old.exe", u.read("old.exe")[:4200])
	got := u.expect(3, "run").stdout
	testenv.Contains(t, got, "cut short", "Passed: docs 1 of 1, claims 2 of 2")
}

func TestABaselineThatCannotBeTrustedIsLeftAlone(t *testing.T) {
	u := madeUpUser(t)
	u.replace(".reverify/baseline.json", `"format": 1`, `"format": 99`)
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

func TestInputsPastTheLimitsAreRefusedUnderAMemoryCap(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: needs Linux's ulimit")
	}
	for file, content := range map[string]string{
		"reverify.yaml":  "watch: " + strings.Repeat("[", 1<<20),
		"claims.yaml":    "ignore: &a [" + strings.Repeat("x,", 3<<20) + "]",
		"SKILL.md":       strings.Repeat("word ", 4<<20),
		"settings.json":  strings.Repeat("[", 8<<20),
		"docs/en/tea.md": "# Tea\n\n" + strings.Repeat("> ", 1<<20),
	} {
		u := madeUpUser(t)
		u.write(file, content)
		limit := "ulimit -d 600000; "
		if raceDetector {
			limit = "" // its shadow memory alone is larger
		}
		got := u.exec("/bin/sh", "-c", limit+`exec "$0" run --no-probe`, program)
		if !regexp.MustCompile(`limit of|more than|max depth`).MatchString(got.stdout+got.stderr) || got.code < 2 {
			t.Errorf("%s: exit %d\n%.500s%.500s", file, got.code, got.stdout, got.stderr)
		}
	}
}

var raceDetector = func() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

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
