// Package proc runs a command together with every process that it starts.
package proc

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
	"time"
)

// drainTime bounds the wait for output that another process of the tree holds open.
const drainTime = 2 * time.Second

// Run starts cmd, waits for its main process, and then ends whatever it left
// running. It returns the exit code, or an error if cmd could not start or ctx
// ended first. Standard error goes to stdout, in order, when stderr is nil.
func Run(ctx context.Context, cmd *exec.Cmd, stdout, stderr io.Writer) (int, error) {
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, cmp.Or(stderr, stdout), drainTime
	endTree, err := startTree(cmd)
	if err != nil {
		return 0, err
	}
	endTree = sync.OnceFunc(endTree)
	defer endTree()
	stop := context.AfterFunc(ctx, endTree)
	err = cmd.Wait()
	if !stop() {
		return 0, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// Head keeps the first Limit bytes written to it and drops the rest.
type Head struct {
	Limit int
	Bytes []byte
}

func (h *Head) Write(p []byte) (int, error) {
	h.Bytes = append(h.Bytes, p[:min(len(p), h.Limit-len(h.Bytes))]...)
	return len(p), nil
}
