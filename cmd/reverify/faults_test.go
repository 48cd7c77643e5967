package main

import (
	"encoding/binary"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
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

func TestABrokenBuildDoesNotStopTheOtherSteps(t *testing.T) {
	u := madeUpUser(t)
	u.write("old.exe", u.read("old.exe")[:4200])
	got := u.expect(3, "run").stdout
	testenv.Contains(t, got, "cut short", "Passed: docs 2 of 2, claims 2 of 2")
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
