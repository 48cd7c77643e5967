//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestRealProbeLeavesNothingBehindWhenItsTerminalCloses(t *testing.T) {
	temp, u := t.TempDir(), newUser(t, t.TempDir())
	u.observesAfresh()
	cmd := u.command(program, "probe", "--claude", testenv.RunnableBuild(t, "2.1.358"))
	cmd.Env = append(cmd.Env, "TMPDIR="+temp)
	testenv.Must(t, cmd.Start())
	testenv.Eventually(t, "a build runs", func() bool {
		written, _ := filepath.Glob(filepath.Join(temp, "*", ".claude", ".claude.json"))
		return len(written) > 0
	})
	for range 2 { // the shell and the system each send one
		testenv.Must(t, cmd.Process.Signal(syscall.SIGHUP))
	}
	_ = cmd.Wait()
	left, err := os.ReadDir(temp)
	testenv.Must(t, err)
	testenv.Equal(t, len(left), 0)
	processes, _ := filepath.Glob("/proc/*/cwd")
	for _, link := range processes {
		folder, _ := os.Readlink(link)
		testenv.Lacks(t, folder, temp)
	}
}
