package probe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"reverify/internal/base/proc"
)

// ErrCannotRun means that the build is for another system or processor.
var ErrCannotRun = errors.New("this machine cannot run the build")

// Experiment is one start of the build.
type Experiment struct {
	Prompt string
	Args   []string
	Env    map[string]string
	// Settings and Agents, by name, go into the scratch config folder.
	Settings json.RawMessage
	Agents   map[string]string
	Calls    []Call
}

const (
	concurrencyVariable = "CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS"
	defaultTimeout      = 90 * time.Second
	badExeFormat        = syscall.Errno(193) // on Windows
)

// inherited is all that the build gets of this process's environment.
var inherited = []string{"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "windir", "ComSpec", "ProgramFiles", "CLAUDE_CODE_GIT_BASH_PATH"}

// Start runs one experiment in a scratch home, and leaves no process or folder behind.
func (p *Prober) Start(ctx context.Context, e Experiment) (Observation, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return Observation{}, ctx.Err()
	}
	home, err := os.MkdirTemp("", "reverify-probe-")
	if err != nil {
		return Observation{}, err
	}
	defer removeScratch(home)
	if err := e.writeFiles(home); err != nil {
		return Observation{}, err
	}
	server, err := startStub(e.Calls)
	if err != nil {
		return Observation{}, err
	}
	// On Windows the scratch folder lies inside the user's profile, whose .claude would count as a project's.
	args := []string{"-p", e.Prompt, "--output-format", "stream-json", "--verbose", "--setting-sources", "user"}
	cmd := exec.Command(p.binary, append(args, e.Args...)...)
	cmd.Dir, cmd.Env = filepath.Join(home, "work"), e.environment(home, server.url)
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	stdout, stderr := proc.Head{Limit: 8 << 20}, proc.Head{Limit: 300}
	code, err := proc.Run(ctx, cmd, &stdout, &stderr)
	requests := server.stop()
	switch {
	case errors.Is(err, syscall.ENOEXEC) || runtime.GOOS == "windows" && errors.Is(err, badExeFormat):
		return Observation{}, ErrCannotRun
	case errors.Is(err, context.DeadlineExceeded):
		return Observation{}, fmt.Errorf("the build did not finish within %s", p.Timeout)
	case err != nil:
		return Observation{}, fmt.Errorf("the build did not start: %w", err)
	}
	seen, complete := observe(requests, stdout.Bytes, home)
	if !complete {
		return seen, fmt.Errorf("the build sent no request and exited with code %d: %s", code, strings.TrimSpace(string(stderr.Bytes)))
	}
	return seen, nil
}

func (e Experiment) writeFiles(home string) error {
	config := filepath.Join(home, ".claude")
	for _, dir := range []string{filepath.Join(home, "work"), filepath.Join(home, "tmp"), filepath.Join(config, "agents")} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	for name, definition := range e.Agents {
		if err := os.WriteFile(filepath.Join(config, "agents", name+".md"), []byte(definition), 0o600); err != nil {
			return err
		}
	}
	if e.Settings == nil {
		return nil
	}
	return os.WriteFile(filepath.Join(config, "settings.json"), e.Settings, 0o600)
}

// environment starts from nothing, and sets the isolation last so that no experiment can undo it.
func (e Experiment) environment(home, stubURL string) []string {
	env := map[string]string{
		concurrencyVariable:  ForcedConcurrency,
		"ENABLE_TOOL_SEARCH": "false", // or most tools' inputs are not sent
	}
	for _, name := range inherited {
		if value, isSet := os.LookupEnv(name); isSet {
			env[name] = value
		}
	}
	maps.Copy(env, e.Env)
	temporary := filepath.Join(home, "tmp")
	maps.Copy(env, map[string]string{
		"HOME": home, "USERPROFILE": home, "CLAUDE_CONFIG_DIR": filepath.Join(home, ".claude"),
		"APPDATA": filepath.Join(home, "AppData", "Roaming"), "LOCALAPPDATA": filepath.Join(home, "AppData", "Local"),
		"TMPDIR": temporary, "TEMP": temporary, "TMP": temporary, "CLAUDE_CODE_TMPDIR": temporary, "XDG_RUNTIME_DIR": temporary,
		"ANTHROPIC_BASE_URL": stubURL, "ANTHROPIC_API_KEY": "dummy",
		"HTTPS_PROXY": stubURL, "HTTP_PROXY": stubURL, "NO_PROXY": "127.0.0.1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1",
	})
	var pairs []string
	for name, value := range env {
		pairs = append(pairs, name+"="+value)
	}
	return pairs
}

// removeScratch tries again, because Windows releases an ended process's files a moment late.
func removeScratch(dir string) {
	for attempt := 0; os.RemoveAll(dir) != nil && attempt < 20; attempt++ {
		time.Sleep(100 * time.Millisecond)
	}
}
