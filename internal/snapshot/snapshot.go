// Package snapshot is the build's side: what one build holds and does, as plain data.
package snapshot

// Snapshot is what a build does with no settings.
type Snapshot struct {
	Version string `json:"version"`
	// OS is the system that the build is for, as Go names it.
	OS string `json:"os,omitempty"`
	// Mode is the plan or provider under which it was observed, with the variables that choose models.
	Mode string `json:"mode,omitempty"`
	// Aliases includes DefaultAlias.
	Aliases map[string]Alias `json:"aliases"`
	// SubagentModelOrder ranks call, definition, variable and session, winner first.
	SubagentModelOrder []string                       `json:"subagent_model_order"`
	Tools              map[string]map[string][]string `json:"tools"`
	Skills             []string                       `json:"skills"`
	// OptionalTools are offered only to another model than the default, to a subagent, or with agent teams on.
	OptionalTools []string `json:"optional_tools,omitempty"`
	// OptionalInputs has their inputs. A hook's tool_input holds a tool's inputs.
	OptionalInputs map[string][]string `json:"optional_inputs,omitempty"`
	// ToolDescriptions has each tool's description.
	ToolDescriptions map[string]string `json:"tool_descriptions,omitempty"`
	// Keys is the settings schema, by dotted key. A * stands for a name of the user's choice, and lists add nothing.
	Keys map[string]Option `json:"keys,omitempty"`
	// Flags has what --help lists, by the long name with its dashes.
	Flags map[string]Option `json:"flags,omitempty"`
	// Commands has the built-in commands and bundled skills, without the slash.
	Commands map[string]Command `json:"commands,omitempty"`
	// Agents has the built-in agents.
	Agents     []string `json:"agents,omitempty"`
	HookEvents []string `json:"hook_events,omitempty"`
	// HookFields has the fields of a hook's input, for the events that the probe can raise.
	HookFields map[string][]string `json:"hook_fields,omitempty"`
	// HookVariables has the variables that the build sets for a hook.
	HookVariables []string `json:"hook_variables,omitempty"`
	// HookToolNames maps an old tool name, which still fires as a matcher, to the name that hooks then get.
	HookToolNames map[string]string `json:"hook_tool_names,omitempty"`
	// MatcherListCharacters has those of "-", "," and " " that leave a matcher a list of names, and no pattern.
	MatcherListCharacters string `json:"matcher_list_characters,omitempty"`
	// Behaviours has the facts of package behaviour, by name.
	Behaviours map[string][]string `json:"behaviours,omitempty"`
	// Unobserved says why a part is empty although the build may have it.
	Unobserved map[Part]string `json:"unobserved,omitempty"`
}

// DefaultAlias is what a session uses when nothing names a model.
const DefaultAlias = "default"

// SubagentModelVariable is the variable of SubagentModelOrder.
const SubagentModelVariable = "CLAUDE_CODE_SUBAGENT_MODEL"

// InputsOf returns what a hook can find in tool_input for a tool, and whether the build was seen to offer that tool.
func (s Snapshot) InputsOf(tool string) ([]string, bool) {
	if inputs, isOffered := s.Tools[tool]; isOffered {
		return sortedKeys(inputs), true
	}
	inputs, isOffered := s.OptionalInputs[tool]
	return inputs, isOffered
}

// ToolNames returns the tools that are offered, and the optional ones.
func (s Snapshot) ToolNames() []string { return append(sortedKeys(s.Tools), s.OptionalTools...) }

// Alias is what a model alias resolves to.
type Alias struct {
	Model  string `json:"model"`
	Effort string `json:"effort"`
	// Price is per million tokens in and out, such as $4/$20.
	Price string `json:"price,omitempty"`
	// Prompt is the system prompt of a session on it.
	Prompt string `json:"prompt,omitempty"`
}

// Option is a settings key or a flag.
type Option struct {
	Description string `json:"description,omitempty"`
	// Values is set if only those are allowed.
	Values []string `json:"values,omitempty"`
}

// Command is a built-in command or a bundled skill.
type Command struct {
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	// ForModel is set if the model may call it.
	ForModel bool `json:"for_model,omitempty"`
}

// Part is a group of facts that are observed together, or not at all.
type Part string

// The parts. Each behaviour is one too.
const (
	AliasesPart       Part = "aliases" // with their prompts
	PricesPart        Part = "prices"
	ToolsPart         Part = "tools"
	OptionalToolsPart Part = "optional tools"
	// CommandsPart has Skills, Commands and Agents.
	CommandsPart Part = "commands and agents"
	// SettingsPart has Keys and HookEvents.
	SettingsPart Part = "settings keys"
	FlagsPart    Part = "flags"
	// HookFieldsPart has HookFields, HookToolNames and MatcherListCharacters.
	HookFieldsPart    Part = "hook fields"
	HookVariablesPart Part = "hook variables"
	OrderPart         Part = "subagent model order"
)

// Saw reports whether a part was observed.
func (s Snapshot) Saw(part Part) bool { return s.Unobserved[part] == "" }
