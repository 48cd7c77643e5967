package probe

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
)

// Observation is what one start showed. In its texts, ~ stands for the scratch home.
type Observation struct {
	// Answer is that of the first prompt, and Answers has one for each step.
	Answer  `json:"-"`
	Answers []Answer
	// Outcome is the result of the first prompt's first call, if one came back.
	Outcome *ToolResult `json:"-"`

	// Version, Skills and Agents are known once a prompt has been put.
	Version        string
	Skills, Agents []string
	// Subagents has the subagents that ran with a Marker, by the name in it.
	Subagents map[string]Subagent
	Hooks     []HookRun
	Heard     []Heard

	// Stdout and ExitCode are a Command's.
	Stdout, Stderr, Debug string
	ExitCode              int
}

// Answer is what came of one step.
type Answer struct {
	// Request is the first that the session sent for a prompt. Its Model is empty if it sent none.
	Request
	// Results has the result of each scripted call, or nil where none came back.
	Results []*ToolResult
	// Result is the session's last word on a prompt.
	Result string
	// Response is the answer to a control request, unless there is a Refusal.
	Response json.RawMessage `json:",omitempty"`
	Refusal  string
}

// Request is what a session sent to the API.
type Request struct {
	// Effort is "none" if none was sent.
	Model, Effort string
	System        string
	// Tools maps each tool's inputs to their allowed values, if it lists any.
	Tools            map[string]map[string][]string
	ToolDescriptions map[string]string
	// SkillText is what a slash command in the prompt expanded to.
	SkillText string
	// Context is the rest of the prompt's turn: what the build tells the model beside it.
	Context string
}

// Subagent is what a subagent really got.
type Subagent struct {
	Model, Effort string
	// Tools is sorted.
	Tools []string
}

// HookRun is one hook's run, as the build reports it.
type HookRun struct {
	Event    string `json:"hook_event"`
	Name     string `json:"hook_name"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"`
}

// ToolResult is what the model would be told of a call.
type ToolResult struct {
	IsError bool
	Text    string
}

func (o *Observation) takeFirstPrompt(steps []Step) {
	first := slices.IndexFunc(steps, func(step Step) bool { return step.Control == "" })
	if first < 0 || first >= len(o.Answers) {
		return
	}
	o.Answer = o.Answers[first]
	if len(o.Results) > 0 {
		o.Outcome = o.Results[0]
	}
}

func (o *Observation) hideScratch(home string) {
	texts := []*string{&o.Stdout, &o.Stderr, &o.Debug, &o.System, &o.SkillText, &o.Context}
	for i := range o.Answers {
		texts = append(texts, &o.Answers[i].System, &o.Answers[i].SkillText, &o.Answers[i].Context)
	}
	hide := strings.NewReplacer(home, "~", filepath.ToSlash(home), "~")
	for _, text := range texts {
		*text = hide.Replace(*text)
	}
}
