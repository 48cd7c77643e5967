package pipeline

import (
	"fmt"
	"strings"
	"testing"

	"reverify/fetch"
	"reverify/internal/config"
	"reverify/internal/dev/testenv"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func outcomesOf(only []string, all ...step) (lastrun.Run, string) {
	var done lastrun.Run
	runSteps(&inputs{Options: Options{Only: only}}, all, &done)
	var lines []string
	for _, result := range done.Report.Results {
		lines = append(lines, fmt.Sprint(result.Step, " ", result.Status))
	}
	return done, strings.Join(lines, ", ")
}

func passing(*inputs) outcome { return outcome{results: []reports.Result{{Status: reports.Pass}}} }

func TestAStepThatPanicsIsUnknownAndStopsNoOther(t *testing.T) {
	late := func(*inputs) outcome { return outcome{given: func([]reports.Result) outcome { panic("late") }} }
	done, got := outcomesOf(nil, step{name: "a", run: func(*inputs) outcome { panic("early") }},
		step{name: "b", run: late}, step{name: "c", run: passing})
	testenv.Equal(t, got, "a unknown, b unknown, c pass")
	testenv.Equal(t, done.Report.ExitCode(), 3)
	testenv.Equal(t, done.Partial, false)
}

func TestAStepThatWasNotSelectedMakesTheRunPartial(t *testing.T) {
	done, got := outcomesOf([]string{"b"}, step{name: "a", run: passing, alongWith: "b"},
		step{name: "b", run: passing}, step{name: "c", run: passing})
	testenv.Equal(t, got, "a pass, b pass, c skipped")
	testenv.Equal(t, done.Partial, true)
}

func TestARunIsRepeatedWithItsFlagsAndTheConfigsToken(t *testing.T) {
	const address = "http://127.0.0.1:1/notes.md?token=abc123"
	run := lastrun.Run{Sources: lastrun.Sources{Claude: "1.0.1", Docs: "saved", Changelog: withoutToken(address), Offline: true}}
	testenv.Lacks(t, run.Sources.Changelog, "abc123")
	again := Options{Config: config.Config{Docs: "docs", Changelog: address}, Client: &fetch.Client{}}.Again(run)
	got := fmt.Sprintln(again.Config.Claude, again.Config.Docs, again.Config.Changelog, again.Client.Offline)
	testenv.Equal(t, got, "1.0.1 saved "+address+" true\n")
}
