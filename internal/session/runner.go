package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"reverify/internal/base/lazy"
	"reverify/internal/base/proc"
)

var (
	// ErrCannotRun means that the build is for another system or processor.
	ErrCannotRun = errors.New("this machine cannot run the build")
	// ErrEndedEarly means that a session exited, or a Plain start was killed. The transcript has its code and words.
	ErrEndedEarly = errors.New("the build exited before it had answered")
	// ErrServersAbove means that a script with Project and Servers was not started.
	ErrServersAbove = errors.New("the build would start the servers of a file above the temporary folder")
)

const (
	// concurrentStarts bounds the memory that builds take. More of them than processors only slow each other.
	concurrentStarts = 6
	defaultTimeout   = 90 * time.Second
	badExeFormat     = syscall.Errno(193) // on Windows
	maxOutput        = 8 << 20
)

// Runner starts one build. It is safe for concurrent use.
type Runner struct {
	// Mode is that of each script without its own, and Timeout bounds each step. Set them before the first.
	Mode    Mode
	Timeout time.Duration

	binary   string
	cache    cache
	queue    *queue
	migrated atomic.Pointer[string]
	mutex    sync.Mutex
	started  map[string]func() (Transcript, error)
}

// New returns a runner that caches under cacheDir by the build's identity; an empty cacheDir turns that off.
func New(binary, identity, cacheDir string) *Runner {
	r := &Runner{
		Timeout: defaultTimeout,
		queue:   newQueue(min(concurrentStarts, max(2, runtime.NumCPU()))),
		started: map[string]func() (Transcript, error){},
	}
	r.binary, _ = filepath.Abs(binary) // the build starts in another folder
	if cacheDir != "" {
		r.cache = cache(filepath.Join(cacheDir, "probes", identity))
	}
	return r
}

// Cached shares one start among all who ask for the same script, in this run and later ones.
func (r *Runner) Cached(ctx context.Context, script Script) (Transcript, error) {
	if script.Mode == nil {
		script.Mode = &r.Mode
	}
	inputs, err := json.Marshal(script)
	if err != nil {
		return Transcript{}, err
	}
	key := keyOf(string(inputs))
	r.mutex.Lock()
	if r.started[key] == nil {
		r.started[key] = sync.OnceValues(func() (Transcript, error) {
			return remember(r.cache, key, func() (Transcript, error) { return r.Start(ctx, script) })
		})
	}
	result := r.started[key]
	r.mutex.Unlock()
	return result()
}

// migratedState returns the state file of a migrated home, if the script has the user settings that a migration would
// change. Any earlier start tells it. Failing that, the quickest command that migrates runs once for each build.
func (r *Runner) migratedState(ctx context.Context, script Script) string {
	if _, hasSettings := script.Files[settingsFile]; !hasSettings || script.Unmigrated {
		return ""
	}
	if state := r.migrated.Load(); state != nil {
		return *state
	}
	// If this fails, so will the script, with the better message.
	seen, _ := r.Cached(ctx, Script{Plain: true, Args: []string{"plugin", "list"}, Collect: []string{stateFile}})
	return migrationIn(seen.Files)
}

// migrationIn returns a state file that says no more than which migrations have run.
func migrationIn(files map[string]string) string {
	var state struct {
		Version int `json:"migrationVersion"`
	}
	if _ = json.Unmarshal([]byte(files[stateFile]), &state); state.Version == 0 {
		return ""
	}
	return string(JSON(state))
}

// Start runs a script, never from the cache, and leaves no process or folder behind.
// With an error, the transcript still has the steps that were answered.
func (r *Runner) Start(ctx context.Context, script Script) (seen Transcript, err error) {
	if script.Mode == nil {
		script.Mode = &r.Mode
	}
	files := script.files(r.migratedState(ctx, script))
	r.queue.enter(script.length())
	defer r.queue.leave()
	if err := ctx.Err(); err != nil {
		return seen, err
	}
	open.RLock()
	defer open.RUnlock()
	folder, err := newScratch()
	if err != nil {
		return seen, err
	}
	defer folder.remove()
	server, err := startStub(script, folder)
	if err != nil {
		return seen, err
	}
	err = folder.write(files)
	if err == nil && script.Project && script.Servers {
		err = folder.checkAbove()
	}
	if err == nil {
		err = r.run(ctx, script, server, &seen)
	}
	server.stop(&seen)
	seen.Files = folder.collect(script.Collect)
	if state := migrationIn(folder.collect([]string{stateFile})); state != "" && script.Files == nil {
		r.migrated.Store(&state)
	}
	return seen, err
}

// open is held for reading by each start that has a scratch folder.
var open sync.RWMutex

// Close waits until no start has a process or a folder. Call it before the program exits, with their contexts ended.
func Close() { open.Lock() }

var debugLine = lazy.Regexp(`(?m)^\S+Z \[[A-Z]+\] .*\n?`)

func (r *Runner) run(ctx context.Context, script Script, server *stub, seen *Transcript) (err error) {
	folder, cmd := server.scratch, exec.Command(r.binary)
	for _, arg := range script.arguments() {
		cmd.Args = append(cmd.Args, folder.fill.Replace(arg))
	}
	env := folder.environment(script)
	cmd.Dir, seen.Variables = filepath.Join(folder.home, WorkDir), slices.Sorted(maps.Keys(env))
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	deadline := time.AfterFunc(r.Timeout, func() { cancel(context.DeadlineExceeded) })
	defer deadline.Stop()
	if script.Plain {
		err = runPlain(ctx, cmd, seen)
	} else {
		err = converse(ctx, cmd, server, script.Steps, seen, func() { deadline.Reset(r.Timeout) })
	}
	stderr := folder.hide(seen.Stderr)
	seen.Stdout, seen.Stderr = folder.hide(seen.Stdout), debugLine().ReplaceAllString(stderr, "")
	seen.Debug = strings.Join(debugLine().FindAllString(stderr, -1), "")
	switch {
	case errors.Is(err, syscall.ENOEXEC) || runtime.GOOS == "windows" && errors.Is(err, badExeFormat):
		return ErrCannotRun
	case err != nil && errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return fmt.Errorf("the build did not finish within %s", r.Timeout)
	case errors.Is(err, ErrEndedEarly):
		said, _, _ := strings.Cut(strings.TrimSpace(seen.Stderr), "\n")
		return fmt.Errorf("%w, with code %d: %.300s", err, seen.ExitCode, said)
	case err != nil:
		return fmt.Errorf("the build did not start: %w", err)
	}
	return nil
}

func runPlain(ctx context.Context, cmd *exec.Cmd, seen *Transcript) error {
	stdout, stderr := proc.Head{Limit: maxOutput}, proc.Head{Limit: maxOutput}
	code, err := proc.Run(ctx, cmd, &stdout, &stderr)
	if err == nil && code < 0 { // it was killed, so its output may be cut short
		err = ErrEndedEarly
	}
	seen.Stdout, seen.Stderr, seen.ExitCode = string(stdout.Bytes), string(stderr.Bytes), code
	seen.Answers = []Answer{{}}
	return err
}
