// Package testenv finds what some tests need and a fresh machine lacks: real builds,
// the docs snapshots and a few programs. Those tests skip, unless REVERIFY_REQUIRE is set.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
)

// These are read before any test points HOME or PATH at a scratch folder, or moves to another drive.
var (
	root      = findRoot()
	cache     = cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	builds, _ = filepath.Abs(cmp.Or(os.Getenv("CLAUDE_BUILDS"), filepath.Join(cache, "claude-builds")))
)

// No test reads the managed settings of the machine that it runs on.
func init() { _ = os.Setenv("REVERIFY_MANAGED", filepath.Join(root, "no-managed-settings")) }

func findRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Repo returns a path in the repository.
func Repo(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }

func absent(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("REVERIFY_REQUIRE") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("skipped: this test needs %s", what)
}

// Data returns a path under ../shared/data.
func Data(t testing.TB, name string) string {
	t.Helper()
	path := Repo("../shared/data/" + name)
	if _, err := os.Stat(path); err != nil {
		absent(t, "../shared/data/"+name)
	}
	return path
}

// Build returns a build that ../shared/tools/get-build has fetched, such as win32-x64 2.1.322.
func Build(t testing.TB, platform, version string) string {
	t.Helper()
	path := filepath.Join(builds, platform+"-"+version, "claude")
	if strings.HasPrefix(platform, "win32") {
		path += ".exe"
	}
	if _, err := os.Stat(path); err != nil {
		absent(t, "`../shared/tools/get-build "+version+" "+platform+"`")
	}
	return path
}

// RunnableBuild returns a build that this machine can run.
func RunnableBuild(t testing.TB, version string) string {
	t.Helper()
	platform := map[string]string{"linux/amd64": "linux-x64", "windows/amd64": "win32-x64"}[runtime.GOOS+"/"+runtime.GOARCH]
	if platform == "" {
		t.Skip("skipped: the expected results are those of the x64 builds for Linux and Windows")
	}
	return Build(t, platform, version)
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		absent(t, name+" on PATH")
	}
	return path
}

// Read returns a file's bytes as a string.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// Write creates a file with its folders, and returns its path.
func Write[T string | []byte](t testing.TB, path string, content T) string {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Contains fails the test unless text has every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

// Lacks fails the test if text has any of the parts.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("unwanted %q in:\n%.3000s", part, text)
		}
	}
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

// Fails ends the test unless there is an error, and fails it unless that has every part.
func Fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	Contains(t, err.Error(), parts...)
}

// Eventually waits for something that another process does. Its limit is no measure of speed.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(3 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Setup assembles examples/ds with the override, settings and articles that it is about, in a folder with an awkward name.
func Setup(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "我的 ds")
	Must(t, os.CopyFS(dir, os.DirFS(Repo("examples/ds"))))
	for from, to := range map[string]string{
		"skills/workflow-authoring/SKILL.md": "skills/workflow-authoring/SKILL.md", "settings.snippet.json": "settings.snippet.json",
		"articles/dispatch-practice.txt": "posts/dispatch-practice.txt", "articles/working-rules.md": "posts/working-rules.md",
	} {
		Write(t, filepath.Join(dir, to), Read(t, Data(t, "user/"+from)))
	}
	Write(t, filepath.Join(dir, "README.md"), "# ds\n\nClaude Code version: 2.1.319 (re-diffed against 2.1.296)\n")
	return dir
}

// Golden fails the test unless got is the file's text. REVERIFY_UPDATE=1 writes the file instead.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if os.Getenv("REVERIFY_UPDATE") != "" {
		Must(t, os.WriteFile(path, []byte(got), 0o644))
	}
	if diff := udiff.Unified(path, "got", Read(t, path), got); diff != "" {
		t.Errorf("the output changed; if that is meant, run the test with REVERIFY_UPDATE=1:\n%s", diff)
	}
}
