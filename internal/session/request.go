package session

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// apiRequest is a Messages API request.
type apiRequest struct {
	Model    string
	Output   struct{ Effort string } `json:"output_config"`
	System   content
	Messages []message
	Tools    []tool
	Stream   bool
}

type message struct {
	Role    string
	Content content
}

type tool struct {
	Name, Description string
	Schema            struct {
		Properties map[string]struct{ Enum []json.RawMessage }
	} `json:"input_schema"`
}

// content is a string or a list of blocks.
type content []block

type block struct {
	Text    string
	Content content
	IsError bool   `json:"is_error"`
	CallID  string `json:"tool_use_id"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) text() string {
	var texts []string
	for _, b := range c {
		texts = append(texts, b.Text+b.Content.text())
	}
	return strings.Join(texts, "\n")
}

var (
	markedSubagent = lazy.Regexp(`reverify-subagent<([^>\n]+)>`)
	// skillFolder names where the build unpacked a skill's files, which differs on every start.
	skillFolder = lazy.Regexp(`^Base directory for this skill: .*\n+`)
)

func (r apiRequest) summary(step int) Request {
	sent := Request{Step: step, Model: r.Model, Effort: cmp.Or(r.Output.Effort, "none"), Inputs: map[string][]string{}}
	opening := r.System.text()
	if len(r.Messages) > 0 {
		opening += r.Messages[0].Content.text()
	}
	if match := markedSubagent().FindStringSubmatch(opening); match != nil {
		sent.Subagent = match[1]
	}
	for _, tool := range r.Tools {
		sent.Inputs[tool.Name] = slices.Sorted(maps.Keys(tool.Schema.Properties))
	}
	sent.ToolNames = slices.Sorted(maps.Keys(sent.Inputs))
	var rest content
	for turn := r.lastTurn(); len(turn) > 0; turn = turn[1:] {
		if len(turn) > 1 && strings.HasPrefix(turn[0].Text, "<command-message>") {
			turn = turn[1:]
			sent.SkillTexts = append(sent.SkillTexts, skillFolder().ReplaceAllString(turn[0].Text, ""))
		} else {
			rest = append(rest, turn[0])
		}
	}
	for i := range len(sent.SkillTexts) - 1 { // the build joins prompts with a line break
		sent.SkillTexts[i] = strings.TrimSuffix(sent.SkillTexts[i], "\n")
	}
	sent.Context = rest.text()
	return sent
}

// inFull adds the long texts, which most requests only repeat.
func (r apiRequest) inFull(sent Request) Request {
	sent.System, sent.Tools, sent.ToolDescriptions = r.System.text(), map[string]map[string][]string{}, map[string]string{}
	for _, tool := range r.Tools {
		sent.ToolDescriptions[tool.Name], sent.Tools[tool.Name] = tool.Description, map[string][]string{}
		for name, property := range tool.Schema.Properties {
			sent.Tools[tool.Name][name] = PlainValues(property.Enum)
		}
	}
	return sent
}

// lastTurn returns all that follows the model's last reply.
func (r apiRequest) lastTurn() content {
	var turn content
	for _, message := range r.Messages {
		turn = append(turn, message.Content...)
		if message.Role == "assistant" {
			turn = nil
		}
	}
	return turn
}

// PlainValues returns the values of a schema's enum without their quotes.
func PlainValues(enum []json.RawMessage) []string {
	values := []string{}
	for _, value := range enum {
		values = append(values, strings.Trim(string(value), `"`))
	}
	return values
}
