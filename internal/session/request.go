package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// apiRequest is a Messages API request.
type apiRequest struct {
	model, effort string
	system        content
	messages      []message
	tools         []tool
	rest          map[string]json.RawMessage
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

func parseRequest(body []byte) (r apiRequest, err error) {
	var output struct{ Effort string }
	err = json.Unmarshal(body, &r.rest)
	_ = json.Unmarshal(r.rest["output_config"], &output) // not every model gets one
	r.effort = cmp.Or(output.Effort, "none")
	return r, errors.Join(err, take(r.rest, "model", &r.model), take(r.rest, "system", &r.system),
		take(r.rest, "messages", &r.messages), take(r.rest, "tools", &r.tools))
}

func take[T any](fields map[string]json.RawMessage, name string, to *T) error {
	data, isThere := fields[name]
	if !isThere {
		return nil
	}
	delete(fields, name)
	return json.Unmarshal(data, to)
}

var (
	markedSubagent = lazy.Regexp(`reverify-subagent<([^>\n]+)>`)
	// skillFolder names where the build unpacked a skill's files, which differs on every start.
	skillFolder = lazy.Regexp(`^Base directory for this skill: .*\n+`)
)

func (r apiRequest) summary(step int) Request {
	sent := Request{Step: step, Model: r.model, Effort: r.effort, Fields: r.rest, Inputs: map[string][]string{}}
	opening := r.system.text()
	if len(r.messages) > 0 {
		opening += r.messages[0].Content.text()
	}
	if match := markedSubagent().FindStringSubmatch(opening); match != nil {
		sent.Subagent = match[1]
	}
	for _, tool := range r.tools {
		sent.Inputs[tool.Name] = slices.Sorted(maps.Keys(tool.Schema.Properties))
	}
	sent.ToolNames = slices.Sorted(maps.Keys(sent.Inputs))
	turn := r.lastTurn()
	command := slices.IndexFunc(turn, func(b block) bool { return strings.HasPrefix(b.Text, "<command-message>") })
	if command >= 0 && command+1 < len(turn) {
		sent.SkillText = skillFolder().ReplaceAllString(turn[command+1].Text, "")
		turn = slices.Delete(turn, command, command+2)
	}
	sent.Context = turn.text()
	return sent
}

// inFull adds the long texts, which most requests only repeat.
func (r apiRequest) inFull(sent Request) Request {
	sent.System, sent.Tools, sent.ToolDescriptions = r.system.text(), map[string]map[string][]string{}, map[string]string{}
	for _, tool := range r.tools {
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
	for _, message := range r.messages {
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
