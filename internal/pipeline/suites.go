package pipeline

import (
	"os"
	"path/filepath"

	"reverify/internal/check/suite"
	"reverify/reports"
)

// hooksStep runs the suites one after another, as they may share files.
func hooksStep(in *inputs) outcome {
	if len(in.Config.Suites) == 0 {
		return skipped("hooks", "no suite")
	}
	var out outcome
	for _, s := range in.Config.Suites {
		result := suite.Suite{Name: s.Title(), Run: s.Run, Dir: in.Config.Dir, Env: s.Env, Cases: s.Cases, Timeout: s.Limit()}.Check(in.ctx)
		for _, word := range s.Run {
			if info, err := os.Stat(in.Config.Path(word)); err == nil && info.Mode().IsRegular() && !filepath.IsAbs(word) {
				result.Places = []reports.Place{{File: word}}
			}
		}
		out.results = append(out.results, result)
	}
	return out
}
