package trials

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

func (j *judge) settings(file trial.Settings) {
	whole := reports.Result{ID: "settings " + file.Name, Places: at(file.Name, 1)}
	switch before := j.findings; {
	case file.Err != nil:
		whole.Status, whole.Next = reports.Unknown, tryAgain
		whole.Message = fmt.Sprintf("these settings were not put to the build: %v", file.Err)
		j.add(cause{Result: whole})
	case file.Dropped != nil:
		j.dropped(file, whole)
	default:
		j.members(file, file.Copy.Root, file.Kept, "")
		j.outOfScope(file)
		j.rules(file)
		if j.findings == before {
			whole.Status, whole.Message = reports.Pass, "the build loads these settings"
			j.add(cause{Result: whole})
		}
	}
}

func (j *judge) dropped(file trial.Settings, result reports.Result) {
	line, path, why := file.DropCause()
	result.Subject, result.Next, result.Places = trial.KeyName(path), correctLine, at(file.Name, line)
	result.Message = "the build skips the whole file, with every hook and rule in it, as " + why
	for _, objection := range file.Dropped {
		if objection.Path != "" {
			result.Places = append(result.Places, at(file.Name, file.Copy.Root.Nearest(objection.Path).Line)...)
			result.Evidence = append(result.Evidence, said(trial.KeyName(objection.Path)+": "+objection.Message)...)
		}
	}
	j.fail(cause{Result: result})
}

// members finds each value of the copy that the build did not keep.
func (j *judge) members(file trial.Settings, given, kept jsontree.Node, prefix string) {
	left := kept.Children
	for i, member := range given.Children {
		path, match := prefix+member.Key, kept.Get(member.Key)
		// Once the build has removed an item, the later ones have other indexes.
		if given.Kind == jsontree.Array {
			match = jsontree.Node{}
			if len(left) >= len(given.Children)-i || len(left) > 0 && isPartOf(left[0], member) {
				match, left = left[0], left[1:]
			}
		}
		switch isRuleList := prefix == "permissions." && slices.Contains(inert.RuleLists, member.Key); {
		case match.Exists() && !isRuleList:
			j.members(file, member, match, path+".")
		case match.Exists() || member.JSON() == "null":
		case prefix == "" && len(member.Children) > 0: // the build leaves out an object that it has emptied
			j.members(file, member, match, path+".")
		case member.Kind != jsontree.Object || len(member.Children) > 0:
			j.ignored(file, member, path)
		}
	}
}

func isPartOf(kept, given jsontree.Node) bool {
	return kept.Text == given.Text && !slices.ContainsFunc(kept.Children, func(part jsontree.Node) bool {
		if kept.Kind == jsontree.Array {
			return !slices.ContainsFunc(given.Children, func(item jsontree.Node) bool { return isPartOf(part, item) })
		}
		return given.Get(part.Key).Exists() && !isPartOf(part, given.Get(part.Key))
	})
}

func (j *judge) ignored(file trial.Settings, value jsontree.Node, path string) {
	name, places := trial.KeyName(path), at(file.Name, value.Line)
	switch {
	case file.Copy.Foreign(path):
		j.note(cause{what: []string{name}, Result: reports.Result{
			ID: "settings unknown keys", Places: places,
			Message: "the build leaves out " + what + ", which it has no use for",
		}})
	case file.Copy.Doubtful(path):
		j.note(cause{what: []string{name}, Result: reports.Result{
			ID: "settings stand-ins", Places: places,
			Message: what + " could not be tried with a stand-in for its text",
		}})
	default:
		message := fmt.Sprintf("the build ignores this value of `%s`", name)
		if value.Kind == jsontree.Other || value.Kind == jsontree.String && inert.Word(value.Text) == value.Text {
			message = fmt.Sprintf("the build ignores `%s` set to %s", name, value.Text)
		} else if strings.HasPrefix(path, "hooks.") {
			message = fmt.Sprintf("the build ignores this entry of `%s` in `hooks`, so it never runs", name)
		}
		_, reason, _ := strings.Cut(firstWith(file.Warnings, ".json: "+path), ".json: ")
		j.fail(cause{Result: reports.Result{
			ID: "ignored " + name + " " + inert.Word(value.Text), Subject: name, Places: places,
			Message: message, Evidence: said(reason), Next: correctLine,
		}})
	}
}

var ignoredSetting = lazy.Regexp(`^settings (\w+) "(\w+)" ignored`)

// outOfScope finds what the build reads from a project's file and does not apply.
func (j *judge) outOfScope(file trial.Settings) {
	if file.Scope != setup.ProjectScope && file.Scope != setup.LocalScope {
		return
	}
	add := func(name string, line int, reason string) {
		j.fail(cause{Result: reports.Result{
			ID: "out of scope " + name, Subject: name, Places: at(file.Name, line), Evidence: said(reason),
			Message: fmt.Sprintf("the build ignores this `%s` in a project's settings", name),
			Next:    "move it to the user's or the managed settings, or remove it",
		}})
	}
	for _, key := range file.Copy.Root.Children {
		if key.Text != "" && file.Kept.Get(key.Key).Exists() && !file.Effective.Get(key.Key).Exists() {
			add(key.Key, key.Line, "")
		}
	}
	for _, warning := range file.Warnings {
		if match := ignoredSetting().FindStringSubmatch(warning); match != nil {
			if value := file.Copy.Root.Get("permissions", match[1]); value.Text == match[2] {
				add("permissions."+match[1], value.Line, warning)
			}
		}
	}
}
