package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/secret"
	"reverify/internal/setup/jsontree"
	"reverify/internal/shell"
)

// Hook is one registered hook.
type Hook struct {
	Event, Matcher, Type string
	// If is its condition, and Command and Args are what it runs. All are as saved, and can hold a secret.
	If, Command string
	// Args is nil unless the hook is in exec form.
	Args []string
	// Handler is its whole object and MatcherNode its matcher, as saved.
	Handler, MatcherNode jsontree.Node
	// Group and Index are its position in its file, at hooks[Event][Group].hooks[Index].
	Group, Index int
	// Starts has the scripts that it starts, and Script names the first that is a file of the setup.
	Starts []Start
	Script string
	// Code is of the command and its scripts together.
	Code Code
	File string
	// Line is that of its command, and the others are those of its matcher and its condition.
	Line, MatcherLine, IfLine int
}

// String names the hook, and keeps its command out of anything that prints one.
func (h Hook) String() string { return fmt.Sprintf("the %s hook at %s:%d", h.Event, h.File, h.Line) }

// MatchesTools reports whether the hook's matcher is tried on a tool's name.
func (h Hook) MatchesTools() bool {
	return strings.Contains(h.Event, "ToolUse") || strings.HasPrefix(h.Event, "Permission")
}

// QuotableMatcher is the matcher without what could be a secret, and short enough for a message.
func (h Hook) QuotableMatcher() string {
	const most = 60
	text := []rune(strings.Join(strings.Fields(secret.Line(h.Matcher)), " "))
	if len(text) > most {
		return string(text[:most]) + blank
	}
	return string(text)
}

func (r *reader) readHooks(c candidate, events node) {
	for _, event := range members(events) {
		if shapeOf(event.Key) == otherShape {
			continue
		}
		r.add(place{c.Name, event.Line}, event.Key, HookEvent, true)
		for position, group := range event.Children {
			matcher := group.Get("matcher")
			hook := Hook{Event: event.Key, Matcher: matcher.Text, File: c.Name, MatcherLine: cmp.Or(matcher.Line, event.Line)}
			hook.MatcherNode = matcher
			r.readMatcher(hook)
			for index, handler := range group.Get("hooks").Children {
				hook.Group, hook.Index = position, index
				r.readHook(c, hook, handler)
			}
		}
	}
}

func (r *reader) readMatcher(hook Hook) {
	at := place{hook.File, hook.MatcherLine}
	isNested := strings.Contains(strings.TrimLeft(hook.Matcher, "^("), "(")
	for w := range words(hook.Matcher) {
		switch shape := shapeOf(w.text); {
		case strings.HasPrefix(hook.Event, "Subagent") && shape != otherShape:
			r.add(at, w.text, Agent, true)
		case hook.MatchesTools() && (shape.isTitle() || shape == serverTool):
			// In Notebook.* and Web(Fetch|Search) a word is only part of a name.
			isPart := isNested || scan.HasPrefix(w.after, ".", "[", `\`) || scan.HasSuffix(w.before, "*", "]", "+")
			r.add(at, w.text, Tool, !isPart)
		}
	}
}

func (r *reader) readHook(c candidate, hook Hook, handler node) {
	command := handler.Get("command")
	hook.Type, hook.Line = handler.Get("type").Text, cmp.Or(command.Line, handler.Line)
	hook.Handler, hook.Command = handler, command.Text
	if args := handler.Get("args"); args.Kind == jsontree.Array {
		hook.Args = []string{}
		for _, arg := range args.Children {
			hook.Args = append(hook.Args, arg.Text)
		}
	}
	if condition := handler.Get("if"); condition.Text != "" {
		hook.If, hook.IfLine = condition.Text, condition.Line
		r.readRule(place{c.Name, condition.Line}, condition.Text)
	}
	r.readCommand(c, hook)
}

// readHelpers notes the other commands of a settings file, which are started as those of hooks are.
func (r *reader) readHelpers(c candidate, root node) {
	for _, key := range members(root) {
		command := key.Get("command")
		if scan.HasSuffix(key.Key, "Helper", "Refresh", "Export") {
			command = key
		}
		if command.Kind == jsontree.String && shapeOf(key.Key) == camelCase {
			helper := Hook{Event: key.Key, Command: command.Text, File: c.Name, Line: command.Line}
			r.findScripts(c, &helper, helper.commands())
			r.Helpers = append(r.Helpers, helper)
		}
	}
}

func (r *reader) readCommand(c candidate, hook Hook) {
	code := r.newScript(true, true)
	inline := len(r.Uses)
	for _, part := range append(scalars(hook.Handler.Get("command")), scalars(hook.Handler.Get("args"))...) {
		code.at = place{c.Name, part.Line}
		for line := range strings.Lines(part.Text) {
			code.readLine(secret.Line(line))
		}
	}
	// Any other word in capitals may be a secret. In a settings file, the variables that bind are those of env.
	r.Uses = r.Uses[:inline+len(slices.DeleteFunc(r.Uses[inline:], func(use Use) bool { return use.Role == Variable }))]
	for _, read := range code.Reads {
		r.add(place{read.File, read.Line}, read.Name, Variable, false)
	}
	commands := hook.commands()
	r.findScripts(c, &hook, commands)
	// A string of JSON is on one line, however many the command has.
	for _, command := range commands {
		for i := range command.Words {
			command.Words[i].Line = 0
		}
	}
	code.at.line = hook.Line
	r.readCalls(code.at, commands, true)
	code.readBehaviour(strings.ReplaceAll(strings.Join(append([]string{hook.Command}, hook.Args...), " "), "\n", "; "),
		shell.POSIX, commands)
	for i := range code.Fields {
		code.Fields[i].Line = hook.Line
	}
	r.Hooks, r.commands = append(r.Hooks, hook), append(r.commands, code)
}

// finishHooks joins each hook's command with its scripts, once those are read: any can set a variable for another.
func (r *reader) finishHooks() {
	for i, hook := range r.Hooks {
		parts := []*script{r.commands[i]}
		for _, start := range hook.Starts {
			if code := r.code[start.File]; code != nil {
				parts = append(parts, code)
			}
		}
		r.Hooks[i].Code = codeOf(parts)
	}
}
