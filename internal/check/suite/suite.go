// Package suite runs a user's test suite and judges it by its lines, its count and its exit code together.
package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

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
}

// Check runs the suite. The result's step is left to the caller.
func (s Suite) Check(ctx context.Context) reports.Result {
	program := s.Run[0]
	if strings.ContainsAny(program, `/\`) && !filepath.IsAbs(program) {
		program = filepath.Join(s.Dir, program)
	}
	cmd := exec.Command(program, s.Run[1:]...)
	cmd.Dir, cmd.Env = s.Dir, os.Environ()
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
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
	ran, expected := t.passed+t.failed, max(s.Cases, t.planned-t.skipped)
	counts := fmt.Sprintf("%d of %d", t.passed, max(ran, expected))
	if expected > 0 {
		result.Want, result.Got = reports.Scalar(fmt.Sprint(expected)), reports.Scalar(fmt.Sprint(t.passed))
	}
	shown := t.last
	switch {
	case t.failed > 0:
		result.Message, shown = fmt.Sprintf("%s cases passed; %d failed", counts, t.failed), t.failures
	case t.size > maxOutput:
		result.Status, result.Message = reports.Unknown, fmt.Sprintf("stopped after %d MiB of output, with %s cases passed", maxOutput>>20, counts)
	case errors.Is(err, context.DeadlineExceeded):
		result.Status, result.Message = reports.Unknown, fmt.Sprintf("stopped after %s, with %s cases passed", s.Timeout, counts)
		result.Next = "find the case that hangs, or raise the suite's timeout"
	case err != nil:
		result.Status, result.Message = reports.Unknown, "did not start: "+err.Error()
		result.Next = "install " + s.Run[0] + ", or correct the suite's run command"
	case t.bailedOut:
		result.Message = "bailed out, with " + counts + " cases passed"
	case ran < expected:
		result.Message = fmt.Sprintf("only %d of %d cases ran (exit code %d)", ran, expected, code)
	case code != 0:
		result.Message = fmt.Sprintf("exit code %d, with %d cases passed", code, t.passed)
	case ran == 0 && t.skipped > 0:
		result.Status, result.Message = reports.Unknown, "skipped all of its cases"
	default:
		result.Status, result.Message, result.Next, result.Noted, shown = reports.Pass, counts+" cases passed", "", true, nil
		if ran == 0 {
			result.Message = "exit code 0; no case lines were recognised"
		}
	}
	result.Message = s.Name + ": " + result.Message
	for _, line := range shown {
		result.Evidence = append(result.Evidence, reports.Evidence{Source: "output", Line: line.number, Text: line.text})
	}
	return result
}
