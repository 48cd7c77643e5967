package settings

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Merge returns what the files set together; a later file wins, and hooks add up.
func Merge(files []File) File {
	all := File{ModelSettings: map[string]json.RawMessage{}, Env: map[string]json.RawMessage{}, Hooks: map[string][]Matcher{}}
	for _, f := range files {
		if f.Model != "" {
			all.Model = f.Model
		}
		if f.EffortLevel != "" {
			all.EffortLevel = f.EffortLevel
		}
		maps.Copy(all.ModelSettings, f.ModelSettings)
		maps.Copy(all.Env, f.Env)
		for event, matchers := range f.Hooks {
			all.Hooks[event] = append(all.Hooks[event], matchers...)
		}
	}
	return all
}

// modelPins are the variables that change what an alias resolves to. They hold no secret.
func (f File) modelPins() map[string]json.RawMessage {
	pins := maps.Clone(f.Env)
	maps.DeleteFunc(pins, func(name string, _ json.RawMessage) bool {
		return !strings.HasPrefix(name, "ANTHROPIC_DEFAULT_") || !strings.HasSuffix(name, "_MODEL")
	})
	return pins
}

// NamesModel reports whether the settings select a model by its full id.
func (f File) NamesModel(id string) bool {
	values := []string{f.Model}
	for name, value := range f.Env {
		if strings.HasSuffix(name, "_MODEL") {
			values = append(values, strings.Trim(string(value), `"`))
		}
	}
	return slices.ContainsFunc(values, func(value string) bool { return strings.TrimSuffix(value, "[1m]") == id })
}

// ForModel returns settings that select model, with only the keys that decide its effort.
func (f File) ForModel(model string) (json.RawMessage, error) {
	return json.Marshal(struct {
		Model         string                     `json:"model"`
		EffortLevel   string                     `json:"effortLevel,omitempty"`
		ModelSettings map[string]json.RawMessage `json:"modelSettings,omitempty"`
		Env           map[string]json.RawMessage `json:"env,omitempty"`
	}{model, f.EffortLevel, f.ModelSettings, f.modelPins()})
}

// EffortFor returns the effort that a modelSettings key asks for, if any.
func (f File) EffortFor(key string) string {
	var entry struct{ EffortLevel string }
	_ = json.Unmarshal(f.ModelSettings[key], &entry) // an entry of another shape asks for none
	return entry.EffortLevel
}

// ToolHooks returns settings with only the PreToolUse command hooks, whose commands and arguments pass through rewrite.
func (f File) ToolHooks(rewrite func(string) string) (json.RawMessage, error) {
	matchers := []Matcher{}
	for _, group := range f.Hooks["PreToolUse"] {
		kept := Matcher{Matcher: group.Matcher}
		for _, hook := range group.Hooks {
			if string(hook["type"]) != `"command"` {
				continue
			}
			rewritten, err := rewriteHook(hook, rewrite)
			if err != nil {
				return nil, err
			}
			kept.Hooks = append(kept.Hooks, rewritten)
		}
		if len(kept.Hooks) > 0 {
			matchers = append(matchers, kept)
		}
	}
	return json.Marshal(map[string]map[string][]Matcher{"hooks": {"PreToolUse": matchers}})
}

func rewriteHook(hook map[string]json.RawMessage, rewrite func(string) string) (map[string]json.RawMessage, error) {
	hook = maps.Clone(hook)
	var command string
	if err := json.Unmarshal(hook["command"], &command); err != nil {
		return nil, err
	}
	hook["command"] = quoted(rewrite(command))
	if hook["args"] == nil {
		return hook, nil
	}
	args := []string{}
	if err := json.Unmarshal(hook["args"], &args); err != nil {
		return nil, err
	}
	for i, arg := range args {
		args[i] = rewrite(arg)
	}
	var err error
	hook["args"], err = json.Marshal(args)
	return hook, err
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // a string always marshals
	return data
}
