package witness

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
)

// Case is a session in which the user's own hooks run. The event of its last call, or of its turn, is under test.
type Case struct {
	Event, Prompt, PermissionMode string
	Calls                         []session.Call
	// NeedsTurn is set if what reaches the model afterwards matters.
	NeedsTurn bool
}

// CaseRun is what came of a case. Its texts can hold secrets: quote them through Quotable.
type CaseRun struct {
	Hooks []session.HookRun
	// Result is the last call's.
	Result session.Result
	// Sent has what each request told the model.
	Sent []string
	// Remarks are the build's own words on output that it did not take as a decision.
	Remarks []string
	// Foreign has the hooks' interpreters that belong to another system and are not here.
	Foreign []string

	variables map[string]string
}

// contained are the tools whose effects end at the stub.
var contained = []string{"Agent", "Task", "Workflow", "SendMessage", "Skill", "TodoWrite", "TaskCreate"}

var remark = lazy.Regexp(`(?m)\] "?(Hook (?:JSON )?output .*(?:ignored|plain text).*?)"?\r?$`)

// Try runs a case. It is never cached, as a hook's script may have changed.
func (h RealHooks) Try(ctx context.Context, runner *session.Runner, c Case) (CaseRun, error) {
	script := inMode(h.base, c.PermissionMode)
	// The build refuses to edit a file that it may not read, before any hook runs. The net still asks about each Read.
	script.Files, script.Debug, script.Args = maps.Clone(h.base.Files), true, append(script.Args, "--allowedTools", "Read(//**)")
	start, turn := session.Step{Control: "initialize", StandIns: map[string][]string{}}, session.Step{Prompt: cmp.Or(c.Prompt, "hello")}
	start.Listeners, script.Steps = []session.Listener{net}, nil
	var controlled *session.Script
	for i, call := range c.Calls {
		mustRun := i < len(c.Calls)-1 || c.Event != "PreToolUse" || c.NeedsTurn
		addServer(start.StandIns, call.Tool)
		isInScratch := h.stage(&script, &call)
		call.Approve = mustRun && (isInScratch || slices.Contains(contained, call.Tool) || strings.HasPrefix(call.Tool, "mcp__"))
		if call.Tool == "Bash" && c.Event == "PostToolUse" {
			call.Approve, script, controlled = true, withoutShell(script), new(withoutShell(session.Script{}))
		} else if controlled == nil && !slices.Contains(contained, call.Tool) {
			controlled = &session.Script{}
		}
		turn.Then = append(turn.Then, session.Reply{Calls: []session.Call{call}})
	}
	if controlled != nil {
		if err := control(ctx, runner, c.PermissionMode, *controlled); err != nil {
			return CaseRun{}, err
		}
	}
	if c.Event == "PreToolUse" && !c.NeedsTurn {
		turn.Until = session.CallsReturn
	}
	script.Steps = slices.Concat([]session.Step{start}, script.Steps, []session.Step{turn})
	dir, err := os.MkdirTemp("", "reverify-hook-")
	if err != nil {
		return CaseRun{}, err
	}
	defer os.RemoveAll(dir)
	run, err := h.register(&script, c, dir)
	if err != nil {
		return run, err
	}
	seen, err := runner.Start(ctx, script)
	if err != nil {
		return run, err
	}
	return run, run.read(seen, c)
}

func addServer(servers map[string][]string, tool string) {
	if parts := strings.SplitN(tool, "__", 3); len(parts) == 3 && parts[0] == "mcp" && !slices.Contains(servers[parts[1]], parts[2]) {
		servers[parts[1]] = append(servers[parts[1]], parts[2])
	}
}

// stage moves a call's file to the scratch folder, unless its path is absolute and outside the config's folder.
// It makes the file ready, as older builds refuse to edit one that they have not read.
func (h RealHooks) stage(script *session.Script, call *session.Call) (isInScratch bool) {
	var input map[string]json.RawMessage
	var named struct {
		File string `json:"file_path"`
		Old  string `json:"old_string"`
	}
	_, _ = json.Unmarshal(call.Input, &input), json.Unmarshal(call.Input, &named) // the build judges the input
	if named.File == "" || tools[call.Tool].kind != takesPath {
		return false
	}
	file := strings.Replace(filepath.ToSlash(named.File), filepath.ToSlash(h.Project)+"/", "./", 1)
	if inHome, isInHome := strings.CutPrefix(file, "~/"); isInHome {
		file = path.Join(session.Home, inHome)
	} else if !path.IsAbs(file) && !strings.Contains(file, ":") {
		file = path.Join(workDir, file)
	}
	below, isInScratch := strings.CutPrefix(path.Clean(file), session.Home+"/")
	// The build's own files are not for a case to make or change.
	if isInScratch = isInScratch && !strings.Contains(below, ".claude"); isInScratch && call.Tool != "Write" {
		script.Put(below, named.Old)
		read := `{"mtime":9000000000000,"path":` + string(session.JSON(file)) + "}"
		script.Steps = append(script.Steps, session.Step{Control: "seed_read_state", Fields: []byte(read)})
	} else if !exists(file) && named.Old != "" {
		input["old_string"] = session.JSON("") // only an edit that creates a missing file reaches the hooks
	}
	input["file_path"] = session.JSON(file)
	call.Input = session.JSON(input)
	return isInScratch
}

func (r *CaseRun) read(seen session.Transcript, c Case) error {
	results, events := seen.Answers[len(seen.Answers)-1].Results, seen.Events
	if last := len(results) - 1; last > 0 {
		// What came before the result of the call before the last is of earlier calls.
		events = events[1+slices.IndexFunc(events, func(e session.Event) bool {
			return e.Type == "user" && bytes.Contains(e.Raw, session.JSON(results[last-1].ID))
		}):]
	}
	for _, event := range events {
		var run session.HookRun
		if _ = json.Unmarshal(event.Raw, &run); event.Subtype == "hook_response" && run.Event == c.Event {
			r.Hooks = append(r.Hooks, run)
		}
	}
	for _, request := range seen.Requests {
		r.Sent = append(r.Sent, request.Context)
	}
	for _, found := range remark().FindAllStringSubmatch(seen.Debug, -1) {
		r.Remarks = append(r.Remarks, found[1])
	}
	untagged := strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "").Replace
	for i, result := range results {
		switch r.Result = result; {
		case !result.Returned:
			return fmt.Errorf("the build gave no result for the %s call", c.Calls[i].Tool)
		case strings.Contains(result.Text, "<tool_use_error>") && !wasHeard(seen, result.ID):
			return fmt.Errorf("the build refused the input before any hook ran: %s", untagged(result.Text))
		case i < len(results)-1 && result.IsError && result.Asked != nil && slices.Contains(contained, c.Calls[i].Tool):
			return fmt.Errorf("an earlier call failed: %s", untagged(result.Text))
		}
	}
	if r.Hooks == nil && r.Result.IsError && c.Event != "PreToolUse" && c.Event != "PostToolUseFailure" {
		return fmt.Errorf("%s needs the call to run, and it did not: %s", c.Event, untagged(r.Result.Text))
	}
	return nil
}

func wasHeard(seen session.Transcript, id string) bool {
	return slices.ContainsFunc(seen.Heard, func(heard session.Heard) bool { return heard.Text("tool_use_id") == id })
}
