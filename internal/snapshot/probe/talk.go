package probe

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"reverify/internal/base/proc"
)

var errEndedEarly = errors.New("the build exited before it had answered")

// event is the part of a line of the build's output that the probe reads.
type event struct {
	HookRun
	Type     string `json:"type"`
	Subtype  string `json:"subtype"`
	Result   string `json:"result"`
	TaskID   string `json:"task_id"`
	Response struct {
		Response json.RawMessage `json:"response"`
		Error    string          `json:"error"`
	} `json:"response"`
	RequestID string `json:"request_id"`
	Request   struct {
		CallbackID string                     `json:"callback_id"`
		Input      map[string]json.RawMessage `json:"input"`
	} `json:"request"`
	Message struct {
		Content content `json:"content"`
	} `json:"message"`

	Version string   `json:"claude_code_version"`
	Skills  []string `json:"skills"`
	Agents  []string `json:"agents"`
}

// session talks to a running build over its standard input and output.
type talk struct {
	input  io.Writer
	output *bufio.Scanner
	server *stub
	seen   Observation
	// tasks has the subagents that have started and not ended.
	tasks map[string]bool
}

// runSession ends the build as soon as the last step is answered: exiting takes time, and can hang.
func runSession(ctx context.Context, cmd *exec.Cmd, server *stub, steps []Step) (Observation, error) {
	stdin, input, err := os.Pipe()
	if err != nil {
		return Observation{}, err
	}
	cmd.Stdin = stdin
	output, stdout := io.Pipe()
	s := talk{input: input, output: bufio.NewScanner(output), server: server, tasks: map[string]bool{}}
	s.output.Buffer(nil, maxRequestSize)

	ctx, end := context.WithCancel(ctx)
	answered := make(chan bool)
	go func() {
		all := s.play(steps)
		end()
		_ = output.Close()
		answered <- all
	}()
	stderr := proc.Head{Limit: maxOutput}
	code, err := proc.Run(ctx, cmd, stdout, &stderr)
	_, _, _ = stdout.Close(), stdin.Close(), input.Close()
	all := <-answered

	s.seen.Stderr, s.seen.ExitCode = string(stderr.Bytes), code
	s.seen.Subagents = server.subagentsSeen()
	s.seen.takeFirstPrompt(steps)
	if all {
		return s.seen, nil
	}
	return s.seen, cmp.Or(err, errEndedEarly)
}

// play reports whether every step was answered.
func (s *talk) play(steps []Step) bool {
	for i, step := range steps {
		s.server.expect(i, step.Calls)
		_, _ = io.WriteString(s.input, step.line(i)) // a build that has gone shows when its answer is read
		answer, ok := s.await(i, step)
		if !ok {
			return false
		}
		s.seen.Answers = append(s.seen.Answers, answer)
	}
	return true
}

func (step Step) line(index int) string {
	if step.Control == "" {
		return fmt.Sprintf(`{"type":"user","message":{"role":"user","content":%s}}`+"\n", quote(step.Prompt))
	}
	fields := ""
	if step.Model != "" {
		fields += fmt.Sprintf(`,"model":%s`, quote(step.Model))
	}
	if step.Env != nil {
		env, _ := json.Marshal(step.Env) // strings always marshal
		fields += fmt.Sprintf(`,"settings":{"env":%s}`, env)
	}
	if step.Listeners != nil {
		fields += fmt.Sprintf(`,"hooks":%s`, registration(step.Listeners))
	}
	return fmt.Sprintf(`{"type":"control_request","request_id":"%d","request":{"subtype":%s%s}}`+"\n",
		index, quote(step.Control), fields)
}

func (s *talk) await(index int, step Step) (answer Answer, ok bool) {
	answer.Results = make([]*ToolResult, len(step.Calls))
	hasResult := false
	for s.output.Scan() {
		var e event
		_ = json.Unmarshal(s.output.Bytes(), &e) // a field of another shape costs only itself
		s.note(e)
		switch {
		case e.Type == "control_response" && step.Control != "":
			return Answer{Response: e.Response.Response, Refusal: e.Response.Error}, true
		case e.Type == "user":
			answer.takeResults(index, e.Message.Content)
		case e.Type == "result" && step.Control == "" && !hasResult:
			hasResult, answer.Result = true, e.Result
		}
		isLaunched := step.OnlyLaunch && answer.failures()+len(s.server.subagentsSeen()) >= len(step.Calls)
		if isLaunched || hasResult && len(s.tasks) == 0 {
			answer.Request = s.server.sent()
			return answer, true
		}
	}
	return answer, false
}

func (s *talk) note(e event) {
	if e.Request.CallbackID != "" {
		s.seen.Heard = append(s.seen.Heard, hear(e.Request.CallbackID, e.Request.Input))
		const noObjection = `{"type":"control_response","response":{"subtype":"success","request_id":%s,"response":{}}}`
		_, _ = fmt.Fprintf(s.input, noObjection+"\n", quote(e.RequestID))
	}
	switch e.Subtype {
	case "init":
		s.seen.Version, s.seen.Skills, s.seen.Agents = e.Version, e.Skills, e.Agents
	case "hook_response":
		s.seen.Hooks = append(s.seen.Hooks, e.HookRun)
	case "task_started":
		s.tasks[e.TaskID] = true
	case "task_notification":
		delete(s.tasks, e.TaskID)
	}
}

func (a *Answer) takeResults(step int, blocks content) {
	for _, b := range blocks {
		for i := range a.Results {
			if b.CallID == callID(step, i) {
				a.Results[i] = &ToolResult{b.IsError, b.Content.text()}
			}
		}
	}
}

func (a *Answer) failures() (count int) {
	for _, result := range a.Results {
		if result != nil && result.IsError {
			count++
		}
	}
	return count
}

// Listener is a hook that the build calls over its standard output, so it needs no shell.
type Listener struct{ Event, Matcher string }

// Heard is one input that a listener got.
type Heard struct {
	Listener
	Fields []string
	Tool   string
}

func (l Listener) id() string { return l.Event + ":" + l.Matcher }

// registration is the hooks field of the control request initialize.
func registration(listeners []Listener) []byte {
	type entry struct {
		Matcher string   `json:"matcher,omitempty"`
		IDs     []string `json:"hookCallbackIds"`
	}
	byEvent := map[string][]entry{}
	for _, l := range listeners {
		byEvent[l.Event] = append(byEvent[l.Event], entry{l.Matcher, []string{l.id()}})
	}
	data, _ := json.Marshal(byEvent) // strings always marshal
	return data
}

func hear(id string, input map[string]json.RawMessage) Heard {
	heard := Heard{Fields: slices.Sorted(maps.Keys(input))}
	heard.Event, heard.Matcher, _ = strings.Cut(id, ":")
	_ = json.Unmarshal(input["tool_name"], &heard.Tool) // most events have none
	return heard
}
