//go:build unix

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// round is the user's setup with a baseline at 2.1.319, from which 3,679 release notes are due at 2.1.358.
type round struct {
	dir     string
	command []string
}

// newRound adds made-up agents and skills to the setup until it has the given number of files.
func newRound(b *testing.B, program string, files, agents int) round {
	dir := filepath.Join(b.TempDir(), "ds")
	testenv.Must(b, os.CopyFS(dir, os.DirFS(testenv.Data(b, "setups/ds-2.1.319"))))
	own, err := filepath.Glob(filepath.Join(dir, "agents", "*.md"))
	testenv.Must(b, err)
	const ownFiles = 19
	policy := strings.Split(testenv.Read(b, filepath.Join(dir, "skills", "dispatch-policy", "SKILL.md")), "\n")[5:]
	for i := range max(files-ownFiles, agents-len(own)) {
		// Each has about 3 KB of the policy's prose, with its words in another order so that no two lines are equal.
		words := strings.Fields(strings.Join(slices.Concat(policy[i%len(policy):], policy), " "))[:450]
		rand.New(rand.NewPCG(1, uint64(i))).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		name, fields := fmt.Sprintf("skills/made-up-%d/SKILL.md", i), ""
		if i < agents-len(own) {
			name = fmt.Sprintf("agents/made-up-%d.md", i)
			fields = fmt.Sprintf("model: %s\neffort: %s\ntools: %s\n", []string{"opus", "sonnet", "haiku"}[i%3],
				[]string{"low", "medium", "high", "xhigh"}[i%4], strings.Join([]string{"Read", "Edit", "Write", "Bash", "WebFetch"}[:1+i%5], ", "))
		}
		text := fmt.Sprintf("---\nname: made-up-%d\ndescription: Made up\n%s---\n", i, fields)
		for line := range slices.Chunk(words, 30) {
			text += strings.Join(line, " ") + "\n"
		}
		testenv.Write(b, filepath.Join(dir, name), text)
	}
	run := func(version string) []string {
		return []string{program, "run", "--offline", "--docs", testenv.Data(b, "docs/2026-08-22"),
			"--changelog", testenv.Data(b, "changelog/2.1.353.md"), "--claude", testenv.RunnableBuild(b, version)}
	}
	for _, command := range [][]string{{program, "init"}, run("2.1.319"), {program, "accept"}} {
		process(b, dir, command...)()
	}
	return round{dir, run("2.1.358")}
}

func (r round) again(b *testing.B) func() { return process(b, r.dir, r.command...) }

func (r round) onANewBuild(b *testing.B) func() {
	return func() {
		b.Setenv("REVERIFY_CACHE", b.TempDir())
		r.again(b)()
	}
}

// guarded gives the setup that many hooks or deny rules, each of which needs a witness of its own.
func (r round) guarded(b *testing.B, what string, count int) round {
	var items []string
	for i := range count {
		rule := fmt.Sprintf([]string{"Bash(tool%d run *)", "Read(secrets%d/**)", "Edit(locked%d/**)", "WebFetch(domain:site%d.example)"}[i%4], i)
		tool, _, _ := strings.Cut(rule, "(")
		items = append(items, map[string]string{
			"rules": strconv.Quote(rule),
			"hooks": fmt.Sprintf(`{"matcher": %q, "hooks": [{"type": "command", "if": %q, "command": "echo %d"}]}`, tool, rule, i),
		}[what])
	}
	frame := map[string]string{"rules": `{"permissions": {"deny": [%s]}}`, "hooks": `{"hooks": {"PreToolUse": [%s]}}`}[what]
	testenv.Write(b, filepath.Join(r.dir, "settings.json"), fmt.Sprintf(frame, strings.Join(items, ",\n")))
	return r
}

func BenchmarkReviewOfANewBuild(b *testing.B) {
	beside(b, newRound(b, buildProgram(b), 0, 0).onANewBuild(b), bareStart(b, testenv.RunnableBuild(b, "2.1.358")))
}

func BenchmarkReviewAgainWith500Files(b *testing.B) {
	r := newRound(b, buildProgram(b), 500, 0)
	beside(b, r.again(b), goldmarkParse(b, testenv.Data(b, "docs/2026-08-22")))
	b.ReportMetric(peak(b, r.dir, r.command...), "MiB")
}

// The yardstick is the same review with a tenth as many. Agents cost starts of the build, so they get a new one each time.
func BenchmarkTenTimesTheSetup(b *testing.B) {
	program := buildProgram(b)
	b.Run("files", func(b *testing.B) {
		small, large := newRound(b, program, 500, 0), newRound(b, program, 5000, 0)
		beside(b, large.again(b), small.again(b))
		b.ReportMetric(peak(b, large.dir, large.command...)/peak(b, small.dir, small.command...), "memory-ratio")
	})
	for _, what := range []string{"hooks", "rules"} {
		b.Run(what, func(b *testing.B) {
			small, large := newRound(b, program, 0, 0).guarded(b, what, 20), newRound(b, program, 0, 0).guarded(b, what, 200)
			beside(b, large.onANewBuild(b), small.onANewBuild(b))
		})
	}
	b.Run("agents", func(b *testing.B) {
		small, large := newRound(b, program, 0, 20), newRound(b, program, 0, 200)
		beside(b, large.onANewBuild(b), small.onANewBuild(b))
		peakOnANewBuild := func(r round) float64 {
			b.Setenv("REVERIFY_CACHE", b.TempDir())
			return peak(b, r.dir, r.command...)
		}
		b.ReportMetric(peakOnANewBuild(large)/peakOnANewBuild(small), "memory-ratio")
	})
}
