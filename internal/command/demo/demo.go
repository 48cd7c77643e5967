// Package demo runs the real pipeline on a made-up setup, before and after a made-up upgrade.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"reverify/fetch"
	"reverify/internal/base/textfile"
	"reverify/internal/config"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/pipeline"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

//go:embed sample.txtar
var sample []byte

// SuiteOutput is what the sample's suite prints. Like many real ones, it exits 0 with a failed case.
const SuiteOutput = `[PASS] names-a-model: got allow (expected allow)
[PASS] no-model: got deny (expected deny)
[FAIL] empty-input: got allow (expected deny)
`

// Run takes a baseline of the sample at 1.0.0 and reviews 1.0.2. suite is a command that prints SuiteOutput.
func Run(ctx context.Context, suite []string, date string) (reports.Report, error) {
	dir, err := os.MkdirTemp("", "reverify-demo-")
	if err != nil {
		return reports.Report{}, err
	}
	defer os.RemoveAll(dir)
	if err := unpack(dir); err != nil {
		return reports.Report{}, err
	}
	options := pipeline.Options{Client: &fetch.Client{Offline: true}, Date: date}
	if options.Config, err = config.Load(filepath.Join(dir, "claude", config.FileName)); err != nil {
		return reports.Report{}, err
	}
	first, err := review(ctx, options, "before")
	if err == nil {
		err = baseline.For(options.Config.Dir, options.Config.File).Save(baseline.Baseline{}.With(first.Update))
	}
	if err != nil {
		return reports.Report{}, fmt.Errorf("take the sample's baseline: %w", err)
	}
	options.Config.Suites = []config.Suite{{Name: "guard hook", Run: suite, Cases: 3}}
	second, err := review(ctx, options, "after")
	second.Report.Build = "after/claude.exe" // the folder is gone by the time that anyone reads this
	return second.Report, err
}

// review runs on the build, the docs and the recorded observations in one of the sample's folders.
func review(ctx context.Context, options pipeline.Options, folder string) (lastrun.Run, error) {
	options.Config.Claude, options.Config.Docs = "../"+folder+"/claude.exe", "../"+folder
	var rules map[string]witness.Rule
	if err := errors.Join(textfile.ReadJSON(options.Config.Path("../"+folder+"/probe.json"), &options.Observed),
		textfile.ReadJSON(options.Config.Path("../witnesses.json"), &rules)); err != nil {
		return lastrun.Run{}, err
	}
	options.Witnessed = func(user setup.Setup) (seen witness.Seen) {
		for _, rule := range user.Rules {
			tried := rules[rule.Text]
			tried.Rule = rule
			seen.Rules = append(seen.Rules, tried)
		}
		return seen
	}
	return pipeline.Run(ctx, options)
}

func unpack(dir string) error {
	for _, file := range txtar.Parse(sample).Files {
		data, text := file.Data, strings.TrimSpace(string(file.Data))
		switch file.Name {
		case "before/claude.exe":
			skill := fakebuild.Module{Name: "skill.js", Source: "var text=" + strconv.QuoteToASCII(text)}
			data = fakebuild.Source("1.0.0", nil, skill)
		case "after/claude.exe":
			data = fakebuild.Image("1.0.2", 6, strings.Split(text, "|")...)
		}
		if err := textfile.Write(filepath.Join(dir, file.Name), data); err != nil {
			return err
		}
	}
	return nil
}
