package scripts

import (
	"errors"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/rehearsal/replay"
	"reverify/internal/setup"
	"reverify/reports"
)

func streamed(shape string) replay.Replay {
	r := replay.New(setup.Call{File: "a.sh", Line: 3, Flags: []setup.CallFlag{
		{Name: "--output-format", Values: []string{"stream-json"}, Line: 4}, {Name: "--settings", Values: []string{"a.json"}},
	}})
	r.Shape = shape
	return r
}

func TestAMovedVerdictIsAFindingOnItsLine(t *testing.T) {
	results, accepted := Calls([]replay.Replay{streamed("one result")}, nil)
	testenv.Equal(t, results[0].Status, reports.Pass)
	testenv.Contains(t, results[1].Message, "not checked", "--settings")
	results, _ = Calls([]replay.Replay{streamed("two results")}, accepted)
	testenv.Contains(t, findings(results), "review call:a.sh:", "@3")

	unseen := streamed("")
	unseen.Err = errors.New("the build was not run")
	results, kept := Calls([]replay.Replay{unseen}, accepted)
	testenv.Equal(t, results[0].Status, reports.Skipped)
	results, _ = Calls([]replay.Replay{streamed("two results")}, kept)
	testenv.Equal(t, results[0].Status, reports.Review)
}

func TestARefusedFlagFailsUnlessTheReplayLeftOutWhatItNeeds(t *testing.T) {
	r := streamed("nothing")
	r.ExitCode, r.Said = 1, "--output-format needs --verbose"
	results, _ := Calls([]replay.Replay{r}, nil)
	testenv.Equal(t, findings(results), "fail argument:--output-format=stream-json@4")
	r.Partial = true
	results, _ = Calls([]replay.Replay{r}, nil)
	testenv.Equal(t, results[0].Status, reports.Skipped)
	r.Partial, r.Said = false, "--output-format needs --settings"
	results, _ = Calls([]replay.Replay{r}, nil)
	testenv.Equal(t, results[0].Status, reports.Skipped)
	r.Said, r.Left = "--output-format is not known", []string{"--output-formats"}
	results, _ = Calls([]replay.Replay{r}, nil)
	testenv.Equal(t, results[0].Status, reports.Skipped)
}
