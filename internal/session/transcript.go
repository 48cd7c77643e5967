package session

import (
	"encoding/json"
	"slices"
	"strings"
)

// Transcript is what one start showed.
type Transcript struct {
	// Answers has one for each step that was answered.
	Answers []Answer
	// Requests has all that reached the stub, in order.
	Requests []Request
	// Subagents has those that ran with a Marker, by the name in it.
	Subagents map[string]Subagent

	// Init is known once a prompt has been put.
	Init Init
	// Hooks needs --include-hook-events, except for SessionStart.
	Hooks []HookRun
	Heard []Heard
	Posts []Post
	// Events has every line that a session printed.
	Events []Event

	// Stdout and ExitCode are a Plain script's.
	Stdout, Stderr, Debug string
	ExitCode              int
	// Files has what Script.Collect matched, by path.
	Files map[string]string
	// Variables names those that the build was given.
	Variables []string
}

// Answer is what came of one step.
type Answer struct {
	// Request is the first that the session sent for a prompt. Its Model is empty if it sent none.
	Request
	// Results has one for each call of the step's replies, in order.
	Results []Result
	// Result is the session's last word on a prompt.
	Result string
	// Response is the answer to a control request, unless there is a Refusal.
	Response json.RawMessage `json:",omitempty"`
	Refusal  string
}

// Request is what was sent to the API.
type Request struct {
	// Step is the index of the step during which it came. Subagent is the name in its Marker.
	Step     int
	Subagent string
	// Effort is "none" if none was sent.
	Model, Effort string
	// ToolNames is sorted. A request of the build's own, such as for a title, has none.
	ToolNames []string
	// Inputs has each tool's inputs, sorted.
	Inputs map[string][]string
	// SkillTexts has what each slash command expanded to: those of held prompts, then the prompt's own.
	SkillTexts []string
	// Context is the rest of what follows the model's last reply, with the results of its calls.
	Context string

	// System is kept only in a subagent's first request and in an Answer. Tools and ToolDescriptions are kept only in
	// an Answer. Tools maps each tool's inputs to their allowed values, if it lists any.
	System           string
	Tools            map[string]map[string][]string
	ToolDescriptions map[string]string
}

// SkillText returns the request's SkillTexts as one.
func (r Request) SkillText() string { return strings.Join(r.SkillTexts, "\n") }

// Subagent is a subagent's first request, and what came of the calls in its replies.
type Subagent struct {
	Request
	Results []Result
}

// Result is what came of a call.
type Result struct {
	// ID is the call's tool_use_id, as hooks and events name it.
	ID string
	// Returned says that a result came back. Text is what the model would be told.
	Returned, IsError bool
	Text              string
	// Asked is the can_use_tool request, if there was one.
	Asked json.RawMessage `json:",omitempty"`
	// Denied is the permission_denied event, which only some tools and builds send.
	Denied json.RawMessage `json:",omitempty"`
}

// Init is the event with which a session begins a turn. Its other fields are in Events.
type Init struct {
	Version string   `json:"claude_code_version"`
	Skills  []string `json:"skills"`
	Agents  []string `json:"agents"`
}

// Event is one line of a session's output.
type Event struct {
	Step          int
	Type, Subtype string
	Raw           json.RawMessage
}

// HookRun is one hook's run, as the build reports it.
type HookRun struct {
	Step     int    `json:"step"`
	Event    string `json:"hook_event"`
	Name     string `json:"hook_name"`
	Output   string `json:"output"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"`
}

// Heard is one input that a listener got.
type Heard struct {
	Listener
	Step  int
	Input map[string]json.RawMessage
}

// Post is what an HTTP hook sent to the stub.
type Post struct {
	Step       int
	Path, Body string
}

// First returns the answer to the first prompt that made the build send a request.
func (t Transcript) First() Answer {
	if at := slices.IndexFunc(t.Answers, func(a Answer) bool { return a.Model != "" }); at >= 0 {
		return t.Answers[at]
	}
	return Answer{}
}

// EventsOf returns the events of a type or subtype, such as result or init.
func (t Transcript) EventsOf(kind string) []Event {
	return slices.DeleteFunc(slices.Clone(t.Events), func(e Event) bool { return e.Type != kind && e.Subtype != kind })
}

// RequestsOf returns the requests of the subagent of that name.
func (t Transcript) RequestsOf(subagent string) []Request {
	return slices.DeleteFunc(slices.Clone(t.Requests), func(r Request) bool { return r.Subagent != subagent })
}

// Text returns a field of the input that is a string.
func (h Heard) Text(field string) (text string) {
	_ = json.Unmarshal(h.Input[field], &text) // most events lack most fields
	return text
}
