package pipeline

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/check/suite"
	"reverify/internal/config"
	"reverify/reports"
)

func namesBuild(s config.Suite) bool {
	words := slices.AppendSeq(slices.Clone(s.Run), maps.Values(s.Env))
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, suite.BuildPlaceholder) })
}

// hooksStep runs the suites one after another, as they may share files.
func hooksStep(in *inputs) outcome {
	if len(in.Config.Suites) == 0 {
		return skipped("hooks", "no suite")
	}
	var out outcome
	for _, s := range in.Config.Suites {
		result := in.runSuite(s)
		for _, word := range s.Run {
			if info, err := os.Stat(in.Config.Path(word)); err == nil && info.Mode().IsRegular() && !filepath.IsAbs(word) {
				result.Places = []reports.Place{{File: word}}
			}
		}
		out.results = append(out.results, result)
	}
	return out
}

func (in *inputs) runSuite(s config.Suite) reports.Result {
	command := suite.Suite{Name: s.Title(), Run: s.Run, Dir: in.Config.Dir, Env: s.Env, Cases: s.Cases, Timeout: s.Limit()}
	if namesBuild(s) {
		if err := in.build().err; err != nil {
			return reports.Result{ID: s.Title(), Status: reports.Unknown, Next: "pass a whole build with --claude",
				Message: s.Title() + ": did not start, as it needs the build: " + err.Error()}
		}
		command.Build = in.build().path
	}
	return command.Check(in.ctx)
}

func suitesNameBuild(c config.Config) bool { return slices.ContainsFunc(c.Suites, namesBuild) }
