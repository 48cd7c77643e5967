// Package suite runs a user's test suite and judges it by its lines, its count and its exit code together.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"reverify/internal/base/plural"
	"reverify/internal/base/proc"
	"reverify/reports"
)

// Suite is one command.
type Suite struct {
	Name string
	Run  []string
	Dir  string
	Env  map[string]string
	// Cases is how many must run; 0 means any number.
	Cases   int
	Timeout time.Duration
	// Build is the path of the checked build, if the suite names it.
	Build string
}

// BuildPlaceholder stands for the checked build in a suite's Run and Env.
const BuildPlaceholder = "{claude}"

func (s Suite) withBuild(word string) string {
	return strings.ReplaceAll(word, BuildPlaceholder, s.Build)
}

// Check runs the suite. The result's step is left to the caller.
func (s Suite) Check(ctx context.Context) reports.Result {
	program := s.withBuild(s.Run[0])
	if strings.ContainsAny(program, `/\`) && !filepath.IsAbs(program) {
		program = filepath.Join(s.Dir, program)
	}
	cmd := exec.Command(program)
	for _, word := range s.Run[1:] {
		cmd.Args = append(cmd.Args, s.withBuild(word))
	}
	cmd.Dir, cmd.Env = s.Dir, os.Environ()
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+s.withBuild(value))
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	output := tally{overflow: cancel}
	code, err := proc.Run(ctx, cmd, &output, nil)
	output.endLine()
	return s.judge(&output, code, err)
}

func (s Suite) judge(t *tally, code int, err error) reports.Result {
	result := reports.Result{ID: s.Name, Status: reports.Fail, Next: "run the suite by hand, and fix the hook or the case"}
	total := t.total()
	ran, expected := total.passed+total.failed, max(s.Cases, t.planned-t.skipped)
	if want := cmp.Or(expected, ran); want > 0 {
		result.Want, result.Got = reports.Scalar(fmt.Sprint(want)), reports.Scalar(fmt.Sprint(total.passed))
	}
	counts := fmt.Sprintf("%d of %d cases pass", total.passed, max(ran, expected))
	unknown := func(message, next string) {
		result.Status, result.Message, result.Next = reports.Unknown, message, next
	}
	shown := t.last
	switch {
	case total.failed > 0:
		result.Message, shown = fmt.Sprintf("%s; %d failed", counts, total.failed), t.failures
	case t.size > maxOutput:
		unknown(fmt.Sprintf("stopped after %d MiB of output; %s", maxOutput>>20, counts), result.Next)
	case errors.Is(err, context.DeadlineExceeded):
		unknown(fmt.Sprintf("stopped after %s; %s", s.Timeout, counts),
			"find the case that hangs, or raise the suite's timeout")
	case err != nil:
		unknown("did not start: "+err.Error(), "install "+s.Run[0]+", or correct the suite's run command")
	case t.bailedOut:
		result.Message = "bailed out; " + counts
	case ran < expected:
		result.Message = fmt.Sprintf("only %d of %d cases ran (exit code %d)", ran, expected, code)
	case code != 0:
		result.Message = fmt.Sprintf("exit code %d, after %s", code, plural.Count(total.passed, "passed case"))
	case ran == 0 && t.skipped > 0:
		unknown("skipped all of its cases", result.Next)
	case ran == 0 && (t.last == nil || t.inDoubt):
		unknown("exit code 0, but nothing in its output shows that a case ran",
			"run the suite by hand, and have it print a line such as `[PASS] name` for each case")
	default:
		result.Status, result.Message, result.Next, result.Noted, shown = reports.Pass, counts, "", true, nil
		if ran == 0 {
			result.Message = "exit code 0; its cases could not be counted"
		} else if t.skipped > 0 {
			result.Message += fmt.Sprintf("; %d skipped", t.skipped)
		}
	}
	result.Message = s.Name + ": " + result.Message
	for _, line := range shown {
		result.Evidence = append(result.Evidence, reports.Evidence{Source: "output", Line: line.number, Text: line.text})
	}
	return result
}
