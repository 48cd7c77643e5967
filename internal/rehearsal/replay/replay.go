// Package replay puts the safe flags of a script's call of claude -p to the build, in the harmless copy of the setup.
// The prompt is never the script's, and the stub calls no tool but the one that starts a subagent.
package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/session"
	"reverify/internal/setup"
)

// Replay is what came of one call.
type Replay struct {
	setup.Call
	// Passed has the flags that were passed on, as they were, and Left names the others.
	Passed []setup.CallFlag
	Left   []string
	// Err says why the call was not replayed.
	Err      error
	ExitCode int
	// Said has the build's complaints, and Shape a few words on what it printed.
	Said, Shape string
}

// Args returns the flags that are passed on.
func (r Replay) Args() (args []string) {
	for _, flag := range r.Passed {
		args = append(append(args, flag.Name), flag.Values...)
	}
	return args
}

// Script returns the start that replays the call in a copy.
func (r Replay) Script(copied session.Script) session.Script {
	s := copied
	s.Files, s.Plain, s.Servers, s.Memory = maps.Clone(s.Files), true, false, false
	s.Put(session.WorkDir+"/"+agentFile, "---\nname: sample\ndescription: A sample\n---\nAnswer.\n")
	// The call's own mode comes later, and wins. Some builds begin in one that asks a model before every call.
	s.Args = slices.Concat([]string{"-p", "--permission-mode", "default"}, s.Confinement(), s.Args, r.Args())
	if !slices.Contains(s.Args, prompt) {
		s.Args = slices.Insert(s.Args, 1, prompt)
	}
	var step session.Step
	// A limit that is made for the script's own prompt would cut a longer dialogue short.
	if at := slices.Index(s.Args, "--max-turns"); at < 0 || !slices.Contains([]string{"1", "2", "3"}, s.Args[at+1]) {
		step.Calls = []session.Call{{Tool: "Agent", Input: session.JSON(map[string]string{
			"description": "look", "prompt": session.Marker("helper"), "subagent_type": "general-purpose",
		})}}
	}
	s.Steps = []session.Step{step}
	return s
}

// Read fills in what the build did.
func (r *Replay) Read(seen session.Transcript, err error) {
	r.ExitCode, r.Err = seen.ExitCode, err
	r.Said, r.Shape = seen.Stderr, shapeOf(seen.Stdout)
	for _, flag := range r.Passed {
		if slices.Contains(flag.Values, prompt) && r.ExitCode != 0 && len(seen.Requests) == 0 {
			r.Said += "\n" + flag.Name + " takes the prompt after it for a tool"
		}
	}
	takesSchema := func(sent session.Request) bool { return slices.Contains(sent.ToolNames, "StructuredOutput") }
	if r.ExitCode == 0 && slices.Contains(r.Args(), "--json-schema") && !slices.ContainsFunc(seen.Requests, takesSchema) {
		r.Said += "\nthe model is sent no StructuredOutput tool for --json-schema"
	}
}

func shapeOf(output string) string {
	type event struct{ Type string }
	var events []event
	kind := "a list"
	if json.Unmarshal([]byte(output), &events) != nil {
		kind = "a stream"
		for line := range strings.Lines(output) {
			if one := (event{}); json.Unmarshal([]byte(line), &one) == nil {
				events = append(events, one)
			}
		}
	}
	switch {
	case strings.TrimSpace(output) == "":
		return "nothing"
	case len(events) == 0:
		return "text"
	case len(events) == 1 && kind != "a list":
		return "one " + events[0].Type + " object"
	}
	results := slices.DeleteFunc(events, func(e event) bool { return e.Type != "result" })
	return kind + " with " + plural.Count(len(results), "result event")
}

// Verdict is what a script can rely on.
func (r Replay) Verdict() string {
	return fmt.Sprintf("exits with %d and prints %s", r.ExitCode, r.Shape)
}
