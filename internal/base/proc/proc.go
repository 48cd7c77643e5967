// Package proc runs a command together with every process that it starts.
package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// drainTime bounds the wait for output held open by a process that left the tree.
const drainTime = 2 * time.Second

// Run starts cmd, waits for its main process, and then ends whatever it left
// running. It returns the exit code, or an error if cmd could not start or ctx
// ended first. Standard error goes to stdout, in order, when stderr is nil.
func Run(ctx context.Context, cmd *exec.Cmd, stdout, stderr io.Writer) (int, error) {
	var pipes outputPipes
	defer pipes.drain()
	var err error
	if cmd.Stdout, err = pipes.open(stdout); err != nil {
		return 0, err
	}
	cmd.Stderr = cmd.Stdout
	if stderr != nil {
		if cmd.Stderr, err = pipes.open(stderr); err != nil {
			return 0, err
		}
	}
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
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// outputPipes are our own, because exec's make Wait last as long as any child holds them.
type outputPipes struct {
	writeEnds []*os.File
	readEnds  []*os.File
	copying   sync.WaitGroup
}

func (p *outputPipes) open(to io.Writer) (*os.File, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readEnds, p.writeEnds = append(p.readEnds, readEnd), append(p.writeEnds, writeEnd)
	p.copying.Go(func() { _, _ = io.Copy(to, readEnd) })
	return writeEnd, nil
}

func (p *outputPipes) drain() {
	closeAll(p.writeEnds)
	timer := time.AfterFunc(drainTime, func() { closeAll(p.readEnds) })
	p.copying.Wait()
	timer.Stop()
	closeAll(p.readEnds)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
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
