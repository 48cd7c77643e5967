package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"reverify/internal/base/lazy"
	"reverify/internal/base/proc"
	"reverify/internal/session"
)

// ErrCannotRun means that the build is for another system or processor.
var ErrCannotRun = session.ErrCannotRun

const (
	concurrencyVariable = "CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS"
	defaultTimeout      = 90 * time.Second
	badExeFormat        = syscall.Errno(193) // on Windows
	maxOutput           = 8 << 20
)

var debugLine = lazy.Regexp(`(?m)^\S+Z \[[A-Z]+\] .*\n?`)

// Start runs one experiment in a scratch home, and leaves no process or folder behind.
// With an error, the observation still has the steps that were answered.
func (p *Prober) Start(ctx context.Context, e Experiment) (Observation, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return Observation{}, ctx.Err()
	}
	home, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return Observation{}, err
	}
	defer removeScratch(home)
	if err := e.writeFiles(home); err != nil {
		return Observation{}, err
	}
	server, err := startStub()
	if err != nil {
		return Observation{}, err
	}
	defer server.stop()
	cmd := exec.Command(p.binary, e.arguments()...)
	cmd.Dir, cmd.Env = filepath.Join(home, workFolder), e.environment(home, server.url)
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()

	var seen Observation
	if e.Command != nil {
		seen, err = runCommand(ctx, cmd)
	} else {
		seen, err = runSession(ctx, cmd, server, e.steps())
	}
	seen.Debug = strings.Join(debugLine().FindAllString(seen.Stderr, -1), "")
	seen.Stderr = debugLine().ReplaceAllString(seen.Stderr, "")
	seen.hideScratch(home)
	switch {
	case errors.Is(err, syscall.ENOEXEC) || runtime.GOOS == "windows" && errors.Is(err, badExeFormat):
		err = ErrCannotRun
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("the build did not finish within %s", p.Timeout)
	case errors.Is(err, errEndedEarly):
		said, _, _ := strings.Cut(strings.TrimSpace(seen.Stderr), "\n")
		err = fmt.Errorf("%w, with code %d: %.300s", err, seen.ExitCode, said)
	case err != nil:
		err = fmt.Errorf("the build did not start: %w", err)
	case e.Prompt != "" && seen.Model == "":
		err = fmt.Errorf("%w: %.300s", errNoRequest, seen.Result)
	}
	return seen, err
}

func runCommand(ctx context.Context, cmd *exec.Cmd) (Observation, error) {
	stdout, stderr := proc.Head{Limit: maxOutput}, proc.Head{Limit: maxOutput}
	code, err := proc.Run(ctx, cmd, &stdout, &stderr)
	if err == nil && code < 0 { // it was killed, so its output may be cut short
		err = errEndedEarly
	}
	return Observation{Stdout: string(stdout.Bytes), Stderr: string(stderr.Bytes), ExitCode: code}, err
}

// removeScratch tries again, because Windows releases an ended process's files a moment late.
func removeScratch(dir string) {
	for attempt := 0; os.RemoveAll(dir) != nil && attempt < 20; attempt++ {
		time.Sleep(100 * time.Millisecond)
	}
}
