package trial

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
)

// Hooks is the PreToolUse command hooks of the files that the config names, ready to run.
type Hooks struct {
	Layers Layers
	// Rewrite points the paths in a command at the real files.
	Rewrite func(string) string
	// Launcher starts a command that is followed by a file of variables, a program and its arguments.
	Launcher []string
}

// HookCall is what came of one call.
type HookCall struct {
	// Runs can hold secrets: quote them through Quotable.
	Runs   []probe.HookRun
	Result probe.ToolResult
	// Foreign has the hooks' interpreters that belong to another system and are not here.
	Foreign []string

	variables map[string]string
}

// Try makes one call. It is never cached, as a hook's script may have changed.
func (h Hooks) Try(ctx context.Context, prober *probe.Prober, call probe.Call, permissionMode string) (HookCall, error) {
	dir, err := os.MkdirTemp("", "reverify-hook-")
	if err != nil {
		return HookCall{}, err
	}
	defer os.RemoveAll(dir)
	variables := variablesOf(h.Layers.Loaded(), filepath.ToSlash(dir), h.Launcher)
	if err := variables.save(); err != nil {
		return HookCall{}, err
	}
	settings, foreign := h.settings(variables)
	seen, err := prober.CallWithHooks(ctx, []byte(settings.JSON()), call, permissionMode)
	if err != nil {
		return HookCall{}, err
	}
	return HookCall{seen.Hooks, *seen.Outcome, foreign, variables.values}, nil
}

// settings can run nothing but the hooks under test.
func (h Hooks) settings(variables hookVariables) (settings jsontree.Node, foreign []string) {
	groups := jsontree.Node{Key: "PreToolUse", Kind: jsontree.Array}
	ready := func(hook jsontree.Node) jsontree.Node {
		if hook.Get("type").Text != "command" || hook.Get("command").Kind != jsontree.String {
			return jsontree.Node{}
		}
		hook = h.rewritten(hook)
		if name := foreignInterpreter(hook); name != "" {
			foreign = append(foreign, name)
		}
		return variables.giveTo(hook)
	}
	for _, layer := range h.Layers.Loaded() {
		for _, group := range layer.Original.Root.Get("hooks", "PreToolUse").Children {
			if hooks := group.Get("hooks").Map(ready); layer.Named && len(hooks.Children) > 0 {
				groups.Children = append(groups.Children, group.Map(only("matcher")).With(hooks))
			}
		}
	}
	settings = settings.With(jsontree.Node{Key: "hooks"}.With(groups))
	if off, _ := h.Layers.Loaded().Find("disableAllHooks"); off.JSON() == "true" {
		settings = settings.With(off)
	}
	return settings, foreign
}

func only(key string) func(jsontree.Node) jsontree.Node {
	return func(n jsontree.Node) jsontree.Node {
		if n.Key != key {
			return jsontree.Node{}
		}
		return n
	}
}

func (h Hooks) rewritten(hook jsontree.Node) jsontree.Node {
	rewrite := func(n jsontree.Node) jsontree.Node {
		n.Text = h.Rewrite(n.Text)
		return n
	}
	if args := hook.Get("args"); args.Exists() {
		hook = hook.With(args.Map(rewrite))
	}
	return hook.With(rewrite(hook.Get("command")))
}

// program returns what a hook starts first.
func program(hook jsontree.Node) string {
	command := strings.TrimSpace(hook.Get("command").Text)
	if hook.Get("args").Exists() {
		return command
	}
	end := " "
	if strings.HasPrefix(command, `"`) || strings.HasPrefix(command, "'") {
		end, command = command[:1], command[1:]
	}
	first, _, _ := strings.Cut(command, end)
	return first
}
