package session

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/proc"
)

// line is the part of a line of the build's output that steers the dialogue.
type line struct {
	Type, Subtype, Result string
	TaskID                string `json:"task_id"`
	CallID                string `json:"tool_use_id"`
	RequestID             string `json:"request_id"`
	Request               json.RawMessage
	Response              struct {
		Response json.RawMessage
		Error    string
	}
	Message message
}

// dialogue talks to a running build over its standard input and output.
type dialogue struct {
	input     io.Writer
	output    <-chan []byte
	stub      *stub
	seen      *Transcript
	step      int
	listeners []Listener
	standIns  map[string][]string
	// tasks has the subagents that have started and not ended.
	tasks map[string]bool
}

// converse ends the build as soon as the last step is answered: exiting takes time, and can hang.
func converse(ctx context.Context, cmd *exec.Cmd, server *stub, steps []Step, seen *Transcript, onStep func()) error {
	stdin, input, err := os.Pipe()
	if err != nil {
		return err
	}
	cmd.Stdin = stdin
	output, stdout := io.Pipe()
	lines := make(chan []byte, 1024) // so that the build can print while it is being answered
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(output)
		for scanner.Buffer(nil, maxRequestSize); scanner.Scan(); {
			lines <- []byte(server.scratch.hide(scanner.Text()))
		}
		_ = output.Close()
	}()
	d := dialogue{input: input, output: lines, stub: server, seen: seen, tasks: map[string]bool{}}
	ctx, end := context.WithCancel(ctx)
	answered := make(chan bool)
	go func() {
		all := d.play(steps, onStep)
		end()
		for range lines { //nolint:revive // the rest is of no step
		}
		answered <- all
	}()
	stderr := proc.Head{Limit: maxOutput}
	code, err := proc.Run(ctx, cmd, stdout, &stderr)
	_, _, _ = stdout.Close(), stdin.Close(), input.Close()
	all := <-answered
	seen.Stderr, seen.ExitCode = string(stderr.Bytes), code
	if all {
		return nil
	}
	return cmp.Or(err, ErrEndedEarly)
}

// play reports whether every step was answered.
func (d *dialogue) play(steps []Step, onStep func()) bool {
	for i, step := range steps {
		onStep()
		d.step = i
		d.stub.locked(func() { d.stub.step = i })
		if step.Control == "" {
			d.say(fmt.Sprintf(`{"type":"user","shouldQuery":%t,"message":{"role":"user","content":%s}}`, !step.Held, JSON(step.Prompt)))
		} else {
			d.say(fmt.Sprintf(`{"type":"control_request","request_id":"%d","request":%s}`, i, d.controlRequest(step)))
		}
		answer, ok := d.await(step)
		if !ok {
			return false
		}
		d.seen.Answers = append(d.seen.Answers, answer)
	}
	return true
}

// say ignores errors, as a build that has gone shows when its answer is read.
func (d *dialogue) say(text string) { _, _ = d.stub.scratch.fill.WriteString(d.input, text+"\n") }

func (d *dialogue) controlRequest(step Step) json.RawMessage {
	fields := map[string]json.RawMessage{"subtype": JSON(step.Control)}
	_ = json.Unmarshal(step.Fields, &fields) // most have none
	type registration struct {
		Matcher string   `json:"matcher,omitempty"`
		IDs     []string `json:"hookCallbackIds"`
	}
	byEvent := map[string][]registration{}
	for _, l := range step.Listeners {
		byEvent[l.Event] = append(byEvent[l.Event], registration{l.Matcher, []string{strconv.Itoa(len(d.listeners))}})
		d.listeners = append(d.listeners, l)
	}
	if len(byEvent) > 0 {
		fields["hooks"] = JSON(byEvent)
	}
	if step.StandIns != nil {
		d.standIns, fields["sdkMcpServers"] = step.StandIns, JSON(slices.Sorted(maps.Keys(step.StandIns)))
	}
	return JSON(fields)
}

func (d *dialogue) await(step Step) (answer Answer, ok bool) {
	for hasResult := false; !d.stub.reached(step.Until) && (!hasResult || len(d.tasks) > 0); {
		select {
		case <-d.stub.requested:
		case data, isOpen := <-d.output:
			if !isOpen {
				return answer, false
			}
			switch l := d.note(data); {
			case l.Type == "control_response" && step.Control != "":
				return Answer{Response: l.Response.Response, Refusal: l.Response.Error}, true
			case l.Type == "result" && step.Control == "" && !hasResult:
				hasResult, answer.Result = true, l.Result
			}
		}
	}
	return answer, true
}

// note ignores errors, so that a field of another shape costs only itself.
func (d *dialogue) note(data []byte) (l line) {
	if _ = json.Unmarshal(data, &l); l.Type == "" {
		return l
	}
	d.seen.Events = append(d.seen.Events, Event{d.step, l.Type, l.Subtype, data})
	switch cmp.Or(l.Subtype, l.Type) {
	case "control_request":
		const format = `{"type":"control_response","response":{"subtype":"success","request_id":%s,"response":%s}}`
		d.say(fmt.Sprintf(format, JSON(l.RequestID), d.respond(l.Request)))
	case "user":
		d.stub.locked(func() { d.stub.takeResults(l.Message.Content) })
	case "permission_denied":
		d.withCall(l.CallID, func(call *scriptedCall) { call.Denied = data })
	case "init":
		_ = json.Unmarshal(data, &d.seen.Init)
	case "hook_response":
		run := HookRun{Step: d.step}
		_ = json.Unmarshal(data, &run)
		d.seen.Hooks = append(d.seen.Hooks, run)
	case "task_started":
		d.tasks[l.TaskID] = true
	case "task_notification":
		delete(d.tasks, l.TaskID)
	}
	return l
}

func (d *dialogue) withCall(id string, change func(*scriptedCall)) {
	d.stub.locked(func() {
		if call := d.stub.calls[id]; call != nil {
			change(call)
		}
	})
}

// respond answers a question of the build's: a listener's hook, a stand-in server's message, or whether a call may run.
func (d *dialogue) respond(data json.RawMessage) string {
	var request struct {
		Subtype  string
		Listener int    `json:"callback_id,string"`
		CallID   string `json:"tool_use_id"`
		Input    map[string]json.RawMessage
		Server   string `json:"server_name"`
		Message  struct {
			ID     json.RawMessage
			Method string
		}
	}
	_ = json.Unmarshal(data, &request)
	response := "{}"
	switch {
	case request.Subtype == "hook_callback" && request.Listener < len(d.listeners):
		listener := d.listeners[request.Listener]
		d.seen.Heard = append(d.seen.Heard, Heard{listener, d.step, request.Input})
		if strings.Contains(string(data), listener.If) {
			response = cmp.Or(listener.Output, response)
		}
	case request.Subtype == "mcp_message":
		response = fmt.Sprintf(`{"mcp_response":{"jsonrpc":"2.0","id":%s,"result":%s}}`,
			cmp.Or(string(request.Message.ID), "0"), serverResult(request.Message.Method, d.standIns[request.Server]))
	case request.Subtype == "can_use_tool":
		response = `{"behavior":"deny","message":"reverify did not approve the call"}`
		d.withCall(request.CallID, func(call *scriptedCall) {
			if call.Asked = data; call.Approve {
				response = fmt.Sprintf(`{"behavior":"allow","updatedInput":%s}`, JSON(call.Input))
			}
		})
	}
	return response
}

func serverResult(method string, tools []string) string {
	switch method {
	case "initialize":
		return `{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"stand-in","version":"1"}}`
	case "tools/list":
		var entries []string
		for _, name := range tools {
			entries = append(entries, fmt.Sprintf(`{"name":%s,"inputSchema":{"type":"object"}}`, JSON(name)))
		}
		return `{"tools":[` + strings.Join(entries, ",") + `]}`
	case "tools/call":
		return `{"content":[{"type":"text","text":"done"}]}`
	}
	return "{}"
}
