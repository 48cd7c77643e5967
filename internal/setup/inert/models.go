package inert

import (
	"slices"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/jsontree"
)

// The keys and variables that decide a model, an effort or a subagent's tools, and do nothing else.
var (
	modelKeys      = []string{"model", "availableModels"}
	effortKeys     = []string{"effortLevel", "maxEffortLevel", "alwaysThinkingEnabled"}
	modelVariable  = lazy.Regexp(`^(?:ANTHROPIC_(?:DEFAULT_(?:[A-Z]+_)?)?|CLAUDE_CODE_SUBAGENT_)MODEL$`)
	switchVariable = lazy.Regexp(`^CLAUDE_CODE_(?:EFFORT_LEVEL|ALWAYS_ENABLE_EFFORT|SUBAGENT_MODEL_FORCE|` +
		`MAX_SUBAGENT_SPAWN_DEPTH|USE_POWERSHELL_TOOL|EXPERIMENTAL_AGENT_TEAMS|ENABLE_TASKS|ENABLE_TODO_TOOLS|` +
		`DISABLE_BACKGROUND_TASKS)$`)
)

// ModelSettings returns only what decides the model, effort and tools of a session and its subagents.
func ModelSettings(root jsontree.Node) jsontree.Node {
	return root.Map(func(n jsontree.Node) jsontree.Node {
		switch {
		case slices.Contains(modelKeys, n.Key):
			return models(n)
		case n.Key == "modelSettings":
			return unlessEmpty(n.Map(modelEntry))
		case n.Key == "env":
			return unlessEmpty(n.Map(variable))
		}
		return effortKey(n)
	})
}

func modelEntry(n jsontree.Node) jsontree.Node {
	if n.Kind != jsontree.Object || model(n.Key) != n.Key {
		return jsontree.Node{}
	}
	return n.Map(effortKey)
}

func variable(n jsontree.Node) jsontree.Node {
	switch {
	case modelVariable().MatchString(n.Key):
		return models(n)
	case switchVariable().MatchString(n.Key) && plainWord().MatchString(n.Text):
		return n
	}
	return jsontree.Node{}
}

func effortKey(n jsontree.Node) jsontree.Node {
	if slices.Contains(effortKeys, n.Key) && plainWord().MatchString(n.Text) {
		return n
	}
	return jsontree.Node{}
}

// models copies a model's name, or a list of them.
func models(n jsontree.Node) jsontree.Node {
	switch n.Kind {
	case jsontree.Array:
		return n.Map(models)
	case jsontree.String:
		n.Text = model(n.Text)
		return n
	}
	return jsontree.Node{}
}

func unlessEmpty(n jsontree.Node) jsontree.Node {
	if len(n.Children) == 0 {
		return jsontree.Node{}
	}
	return n
}
