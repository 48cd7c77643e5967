// Package session is the only code that starts a build. A Script goes in, and a Transcript comes out.
//
// Each start gets a scratch home, an empty environment and a stub of the API on loopback, which is also its proxy.
// It needs no account and no tokens. A scripted call that nothing refuses really runs, so the caller answers for what
// it scripts and for the files that it passes.
package session

import (
	"encoding/json"
	"io/fs"
	"slices"
)

// These stand for what differs on every start, in a script's files, flags, variables, prompts and inputs.
const (
	// Home is the scratch home with forward slashes. It stands for that folder in a transcript too.
	Home = "/REVERIFY-HOME"
	// Stub is the stub's address. What is posted below Stub + "/hook/" is kept in Transcript.Posts.
	Stub = "http://reverify-stub.invalid"
)

// The config folder and the working folder, below the scratch home.
const (
	ConfigDir = ".claude"
	WorkDir   = "work"
)

// Script is one start of a build.
type Script struct {
	// Files are written first, by their paths below the scratch home, with forward slashes.
	Files map[string]File
	Args  []string
	// Env cannot undo the isolation: the folders, addresses and credentials are set after it.
	Env map[string]string
	// Mode replaces the runner's.
	Mode *Mode

	// Steps are put to one session, each once the last is answered. The build is ended after the last.
	Steps []Step
	// Subagents has the replies for each subagent, by the name in its Marker. Any other is told "done".
	Subagents map[string][]Reply

	// Plain makes Args the whole command line, such as --help or -p and a prompt. The build runs to its own end,
	// and the stub gives the replies of the first step.
	Plain bool

	// Project makes a session read the working folder's .claude too, and Memory its CLAUDE.md files and rules. Those
	// are read from every folder above as well, so expect paths outside Home.
	Project, Memory bool
	// Servers lets a session start the MCP servers in its files.
	Servers bool
	// Trusted marks the working folder as trusted.
	Trusted bool
	// Unmigrated makes this the first start in its home, which can rewrite the user's settings.
	Unmigrated bool
	// Lean saves time where only what the build does is read: it adds no system prompt, reminders or memory.
	Lean bool
	// Unrecorded saves time where nothing reads the files that the build keeps of a session.
	Unrecorded bool
	// Debug fills Transcript.Debug.
	Debug bool
	// Collect has patterns for fs.Glob below the scratch home. What matches at the end is in Transcript.Files.
	Collect []string
}

// File is a file's bytes. Its Mode is 0o600 unless given, and fs.ModeDir makes it a folder.
type File struct {
	Data []byte
	Mode fs.FileMode
}

// Put adds a text file to the script.
func (s *Script) Put(path, text string) {
	if s.Files == nil {
		s.Files = map[string]File{}
	}
	s.Files[path] = File{Data: []byte(text)}
}

// Step is a prompt or a control request.
type Step struct {
	Prompt string
	// Calls are the stub's first reply to the prompt, and Then its further replies. After those it says "done".
	// A subagent in the background starts a turn of its own when it ends, so start those in the last step.
	Calls []Call
	Then  []Reply
	Until Until
	// Held saves the prompt's turn: it is sent along with the next. An old build sends it at once.
	Held bool

	// Control is a request's subtype, such as initialize or get_settings, and Fields an object with the rest of it.
	Control string
	Fields  json.RawMessage
	// Listeners and StandIns go with initialize. StandIns has the tools of made-up MCP servers, which do nothing.
	Listeners []Listener
	StandIns  map[string][]string
}

// Until says when a prompt is answered. Only the last step may end before its turn does.
type Until int

const (
	// TurnEnds waits for the session's result and for every task that it started.
	TurnEnds Until = iota
	// CallsReturn waits only for the request, and for a result to each call.
	CallsReturn
	// AgentsLaunch waits until each call has failed or has started a subagent with a Marker.
	AgentsLaunch
)

// SetModel is the step that switches the session's model.
func SetModel(model string) Step {
	return Step{Control: "set_model", Fields: JSON(map[string]string{"model": model})}
}

// SetEnv is the step that changes variables for the rest of the session. An empty value unsets one.
func SetEnv(env map[string]string) Step {
	return Step{Control: "apply_flag_settings", Fields: []byte(`{"settings":{"env":` + string(JSON(env)) + `}}`)}
}

// Reply is one answer of the stub: calls, a refusal with that category (such as cyber), an HTTP error or a text.
type Reply struct {
	Calls   []Call
	Refusal string
	Status  int
	Text    string
}

// Call is a tool call that the stub makes.
type Call struct {
	Tool  string
	Input json.RawMessage
	// Approve is the answer if the build asks, which it does under --permission-prompt-tool stdio.
	// It approves this input, and not what a hook has made of it.
	Approve bool
}

// Listener is a hook that the build calls over its standard output, so it needs no shell.
type Listener struct {
	Event, Matcher string
	// Output is the JSON that it answers with, to an input that has the text If. Otherwise it answers {}.
	Output, If string
}

// Marker names a subagent in its definition's body, or in the prompt of the call that starts it.
// Its requests can come at any time, so nothing else tells whose they are.
func Marker(name string) string { return "reverify-subagent<" + name + ">" }

// JSON marshals a value that always can be.
func JSON[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

func (step Step) replies() []Reply {
	if len(step.Calls) == 0 {
		return step.Then
	}
	return append([]Reply{{Calls: step.Calls}}, step.Then...)
}

func (s Script) arguments() []string {
	if s.Plain {
		return s.Args
	}
	args := []string{"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"}
	args = append(args, s.Confinement()...)
	if s.Lean {
		args = append(args, "--system-prompt", "test")
	}
	if s.Debug {
		args = append(args, "--debug-to-stderr") // a debug file is written too late for a build that is ended
	}
	// Some builds begin in a mode that asks a model before every call.
	if !slices.Contains(s.Args, "--permission-mode") {
		args = append(args, "--permission-mode", "default")
	}
	return append(args, s.Args...)
}

// Confinement returns the flags that keep a session to the script's files. A Plain script adds them itself.
// On Windows the scratch folder lies inside the user's profile, whose files would count as a project's.
func (s Script) Confinement() []string {
	args := []string{"--setting-sources", "user"}
	if s.Project {
		args[1] = "user,project,local"
	}
	if !s.Servers {
		args = append(args, "--strict-mcp-config")
	}
	return args
}
