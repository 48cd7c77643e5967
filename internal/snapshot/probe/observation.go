package probe

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// Observation is what one start showed.
type Observation struct {
	Version       string
	Model, Effort string
	// Tools maps each tool's inputs to their allowed values, if it lists any.
	Tools  map[string]map[string][]string
	Skills []string
	// SkillText is what a slash command in the prompt expanded to.
	SkillText string
	// Subagents maps each agent definition that ran to its model.
	Subagents map[string]string
	Hooks     []HookRun
	// Outcome is the result of the first scripted call, if one came back.
	Outcome *ToolResult
}

// HookRun is one hook's run, as the build reports it.
type HookRun struct {
	Event    string `json:"hook_event"`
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

// A subagent's request can come at any time, so it is known by a marker in its definition.
const subagentMarker = "reverify-subagent:"

var (
	markedSubagent = lazy.Regexp(subagentMarker + `([\w-]+)`)
	// skillFolder names where the build unpacked a skill's files, which differs on every start.
	skillFolder = lazy.Regexp(`^Base directory for this skill: .*\n+`)
)

func observe(requests []request, stdout []byte, home string) (seen Observation, complete bool) {
	main := slices.IndexFunc(requests, func(r request) bool { return len(r.Tools) > 0 })
	if main < 0 {
		return seen, false
	}
	first := requests[main]
	seen = Observation{
		Model: first.Model, Effort: cmp.Or(first.OutputConfig.Effort, "none"),
		Tools: first.toolInputs(), Subagents: map[string]string{},
		SkillText: strings.ReplaceAll(skillFolder().ReplaceAllString(first.expandedCommand(), ""), home, "~"),
	}
	for _, r := range requests {
		if match := markedSubagent().FindStringSubmatch(r.System.text()); match != nil {
			seen.Subagents[match[1]] = r.Model
		}
		for _, message := range r.Messages {
			for _, b := range message.Content {
				if b.CallID == callID(0) {
					seen.Outcome = &ToolResult{b.IsError, b.Content.text()}
				}
			}
		}
	}
	seen.readEvents(stdout)
	return seen, true
}

func (r request) toolInputs() map[string]map[string][]string {
	tools := map[string]map[string][]string{}
	for _, tool := range r.Tools {
		tools[tool.Name] = map[string][]string{}
		for name, property := range tool.Schema.Properties {
			allowed := []string{}
			for _, value := range property.Enum {
				allowed = append(allowed, strings.Trim(string(value), `"`))
			}
			tools[tool.Name][name] = allowed
		}
	}
	return tools
}

// expandedCommand returns the block after the one that names the slash command.
func (r request) expandedCommand() string {
	for _, message := range r.Messages {
		for i, b := range message.Content {
			if strings.HasPrefix(b.Text, "<command-") && i+1 < len(message.Content) {
				return message.Content[i+1].Text
			}
		}
	}
	return ""
}

func (o *Observation) readEvents(stdout []byte) {
	for line := range bytes.Lines(stdout) {
		var event struct {
			HookRun
			Subtype string   `json:"subtype"`
			Version string   `json:"claude_code_version"`
			Skills  []string `json:"skills"`
		}
		if json.Unmarshal(line, &event) != nil {
			continue
		}
		switch event.Subtype {
		case "init":
			o.Version, o.Skills = event.Version, event.Skills
		case "hook_response":
			o.Hooks = append(o.Hooks, event.HookRun)
		}
	}
}
