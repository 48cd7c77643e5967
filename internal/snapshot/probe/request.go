package probe

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// apiRequest is the part of a Messages API request that the probe reads.
type apiRequest struct {
	Model        string `json:"model"`
	OutputConfig struct {
		Effort string `json:"effort"`
	} `json:"output_config"`
	System   content `json:"system"`
	Messages []struct {
		Role    string  `json:"role"`
		Content content `json:"content"`
	} `json:"messages"`
	Tools []struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		Schema      struct {
			Properties map[string]struct {
				Enum []json.RawMessage `json:"enum"`
			} `json:"properties"`
		} `json:"input_schema"`
	} `json:"tools"`
}

// content is a string or a list of blocks.
type content []block

type block struct {
	Type    string  `json:"type"`
	Text    string  `json:"text"`
	Content content `json:"content"`
	IsError bool    `json:"is_error"`
	CallID  string  `json:"tool_use_id"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) text() string {
	var texts []string
	for _, b := range c {
		texts = append(texts, b.Text)
	}
	return strings.Join(texts, "\n")
}

var (
	markedSubagent = lazy.Regexp(`reverify-subagent<([^>\n]+)>`)
	// skillFolder names where the build unpacked a skill's files, which differs on every start.
	skillFolder = lazy.Regexp(`^Base directory for this skill: .*\n+`)
)

// Marker names a subagent in its definition's body, or in the prompt of the call that starts it.
// Its request can come at any time, so nothing else tells whose it is.
func Marker(name string) string { return "reverify-subagent<" + name + ">" }

func (r apiRequest) subagentName() string {
	text := r.System.text()
	if len(r.Messages) > 0 {
		text += r.Messages[0].Content.text()
	}
	if match := markedSubagent().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func (r apiRequest) effort() string { return cmp.Or(r.OutputConfig.Effort, "none") }

func (r apiRequest) subagent() Subagent {
	agent := Subagent{Model: r.Model, Effort: r.effort()}
	for _, tool := range r.Tools {
		agent.Tools = append(agent.Tools, tool.Name)
	}
	slices.Sort(agent.Tools)
	return agent
}

func (r apiRequest) summary() Request {
	sent := Request{
		Model: r.Model, Effort: r.effort(), System: r.System.text(),
		Tools: map[string]map[string][]string{}, ToolDescriptions: map[string]string{},
	}
	for _, tool := range r.Tools {
		sent.ToolDescriptions[tool.Name], sent.Tools[tool.Name] = tool.Description, map[string][]string{}
		for name, property := range tool.Schema.Properties {
			sent.Tools[tool.Name][name] = plainValues(property.Enum)
		}
	}
	turn := r.lastTurn()
	command := slices.IndexFunc(turn, func(b block) bool { return strings.HasPrefix(b.Text, "<command-message>") })
	if command >= 0 && command+1 < len(turn) {
		sent.SkillText = skillFolder().ReplaceAllString(turn[command+1].Text, "")
		turn = slices.Delete(turn, command, command+2)
	}
	sent.Context = turn.text()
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

func plainValues(enum []json.RawMessage) []string {
	values := []string{}
	for _, value := range enum {
		values = append(values, strings.Trim(string(value), `"`))
	}
	return values
}
