//go:build unix

// Package bench measures the real program, each time beside its yardstick: go test ./bench -bench . -benchtime 10x
package bench

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/text"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
)

func buildProgram(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "reverify")
	build := exec.Command("go", "build", "-o", program, "reverify/cmd/reverify")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	testenv.Must(b, build.Run())
	b.Setenv("REVERIFY_CACHE", b.TempDir())
	return program
}

// process returns work that runs a command to its end.
func process(b *testing.B, dir string, command ...string) func() {
	return func() {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() == 2 {
			b.Fatalf("%q: %v", command, err)
		}
	}
}

// peak reads a command's peak memory with GNU time. A child of this process would report ours.
func peak(b *testing.B, dir string, command ...string) float64 {
	file := filepath.Join(b.TempDir(), "peak")
	process(b, dir, append([]string{testenv.Program(b, "time"), "--quiet", "--format=%M", "--output=" + file}, command...)...)()
	kib, err := strconv.ParseFloat(strings.TrimSpace(testenv.Read(b, file)), 64)
	testenv.Must(b, err)
	return kib / 1024
}

// beside runs the work and its yardstick in turn, and reports their median times.
func beside(b *testing.B, work, yardstick func()) {
	var times [2][]float64
	work()
	yardstick()
	for b.Loop() {
		for i, run := range []func(){work, yardstick} {
			start := time.Now()
			run()
			times[i] = append(times[i], time.Since(start).Seconds()*1000)
		}
	}
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "ms")
	b.ReportMetric(median(times[1]), "yardstick-ms")
	b.ReportMetric(median(times[0])/median(times[1]), "time-ratio")
}

// The yardstick is ripgrep looking for the heading in the same file.
func BenchmarkExtract(b *testing.B) {
	program := buildProgram(b)
	for _, version := range []string{"2.1.322", "2.1.358"} {
		b.Run(version, func(b *testing.B) {
			build := testenv.Build(b, "win32-x64", version)
			command := []string{program, "extract", "--claude", build, "--like", testenv.Data(b, "rendered/2.1.322.md")}
			beside(b, process(b, "", command...), process(b, "", testenv.Program(b, "rg"), "-aboF", "# Workflow authoring reference", build))
			b.ReportMetric(peak(b, "", command...), "MiB")
		})
	}
}

// goldmarkParse is one plain parse of every page, already in memory, on one thread.
func goldmarkParse(b *testing.B, docs string) func() {
	var pages [][]byte
	testenv.Must(b, filepath.WalkDir(docs, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			pages = append(pages, []byte(testenv.Read(b, path)))
		}
		return err
	}))
	return func() {
		for _, page := range pages {
			goldmark.DefaultParser().Parse(text.NewReader(page))
		}
	}
}

// bareStart is one start of the build against the stub.
func bareStart(b *testing.B, build string) func() {
	return func() {
		_, err := session.New(build, "", "").Start(b.Context(), session.Script{Steps: []session.Step{{Prompt: "hello"}}})
		testenv.Must(b, err)
	}
}

func BenchmarkOfflineRun(b *testing.B) {
	program, dir, docs := buildProgram(b), testenv.Setup(b), testenv.Data(b, "docs/2026-08-22")
	run := func(version string) []string {
		return []string{program, "run", "--offline", "--only", "changelog,docs,extract,compare,claims,versions",
			"--docs", docs, "--changelog", testenv.Data(b, "changelog/2.1.240.md"), "--claude", testenv.Build(b, "win32-x64", version)}
	}
	process(b, dir, run("2.1.322")...)()
	process(b, dir, program, "accept")()
	beside(b, process(b, dir, run("2.1.358")...), goldmarkParse(b, docs))
	b.ReportMetric(peak(b, dir, run("2.1.358")...), "MiB")
}

func BenchmarkProbe(b *testing.B) {
	program, build := buildProgram(b), testenv.RunnableBuild(b, "2.1.358")
	cached, bare := process(b, "", program, "probe", "--claude", build), bareStart(b, build)
	b.Run("cold", func(b *testing.B) {
		beside(b, func() {
			b.Setenv("REVERIFY_CACHE", b.TempDir())
			cached()
		}, bare)
	})
	b.Run("cached", func(b *testing.B) { beside(b, cached, bare) })
}

// The yardstick is the program starting and printing its version.
func BenchmarkSessionHook(b *testing.B) {
	program, dir := buildProgram(b), testenv.Setup(b)
	config := filepath.Join(dir, "reverify.yaml")
	testenv.Write(b, config, testenv.Read(b, config)+fmt.Sprintf("docs: %q\nchangelog: %q\n", testenv.Data(b, "docs/2026-08-22"), testenv.Data(b, "changelog/2.1.240.md")))
	command := []string{program, "hook", "session-start", "--config", config, "--claude", testenv.Build(b, "win32-x64", "2.1.358")}
	testenv.Eventually(b, "the first review ends", func() bool {
		output, err := exec.Command(command[0], command[1:]...).Output()
		return err == nil && strings.Contains(string(output), "report.html")
	})
	beside(b, process(b, "", command...), process(b, "", program, "--version"))
}
