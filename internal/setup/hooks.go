package setup

import (
	"cmp"
	"slices"
	"strings"
)

// MatchesTools reports whether the hook's matcher is tried on a tool's name.
func (h Hook) MatchesTools() bool {
	return strings.Contains(h.Event, "ToolUse") || strings.HasPrefix(h.Event, "Permission")
}

// QuotableMatcher is the matcher without what could be a secret, and short enough for a message.
func (h Hook) QuotableMatcher() string {
	const most = 60
	text := []rune(strings.Join(strings.Fields(blankSecrets(h.Matcher)), " "))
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
		for _, group := range event.Children {
			matcher := group.Get("matcher")
			hook := Hook{Event: event.Key, Matcher: matcher.Text, File: c.Name, MatcherLine: cmp.Or(matcher.Line, event.Line)}
			r.readMatcher(hook)
			for _, handler := range group.Get("hooks").Children {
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
			isPart := isNested || hasAnyPrefix(w.after, ".", "[", `\`) || hasAnySuffix(w.before, "*", "]", "+")
			r.add(at, w.text, Tool, !isPart)
		}
	}
}

func (r *reader) readHook(c candidate, hook Hook, handler node) {
	command := handler.Get("command")
	hook.Type, hook.Line = handler.Get("type").Text, cmp.Or(command.Line, handler.Line)
	if condition := handler.Get("if"); condition.Text != "" {
		r.readRule(place{c.Name, condition.Line}, condition.Text)
	}
	code := r.newScript(true, true)
	inline := len(r.Uses)
	for _, part := range append(scalars(command), scalars(handler.Get("args"))...) {
		code.at = place{c.Name, part.Line}
		for line := range strings.Lines(part.Text) {
			code.readLine(blankSecrets(line))
		}
		for _, written := range scriptPaths(part.Text) {
			if hook.Script == "" {
				r.findScript(c, &hook, written, existenceTest().MatchString(part.Text))
			}
		}
	}
	// Any other word in capitals may be a secret. In a settings file, the variables that bind are those of env.
	r.Uses = r.Uses[:inline+len(slices.DeleteFunc(r.Uses[inline:], func(use Use) bool { return use.Role == Variable }))]
	for _, read := range code.Reads {
		r.add(place{read.File, read.Line}, read.Name, Variable, false)
	}
	r.Hooks, r.commands = append(r.Hooks, hook), append(r.commands, code)
}
