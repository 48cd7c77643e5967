//go:build unix

package proc

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// markDescendants tags cmd's environment. Claude Code starts each hook in a
// session of its own, where ending the process group does not reach it.
func markDescendants(cmd *exec.Cmd) string {
	mark := "REVERIFY_TREE_" + rand.Text() + "=1"
	cmd.Env = append(cmd.Environ(), mark)
	return mark
}

// killMarked ends the processes that inherited mark. It needs /proc, so it does nothing on macOS.
func killMarked(mark string) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environ, []byte(mark)) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}
