package rehearsed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// started judges what an agent that has loaded is sent with.
func (j *judge) started(file *rehearsal.File) {
	listed, sent := j.toolsOf(file, "tools"), file.Sent
	hasNone := len(listed) > 0 && len(sent.Tools) == 0 && (sent.Model != "" || strings.Contains(sent.Refusal, "zero tools"))
	switch {
	case hasNone && j.leadsSessions(file):
		j.untried(file, "only a session gets the listed tools")
	case hasNone && slices.ContainsFunc(listed, j.isElsewhere):
		j.untried(file, "the listed tools are of an MCP server or another system")
	case hasNone:
		j.aboutKey(file, "tools", "agents with no tools",
			"the build gives %s no tool at all, as it has none of %s to give",
			who, what).Listing(listed...).Said(sent.Refusal).Fail(correctLine)
		j.toolSpellings(file, "tools")
	case sent.Model == "":
		j.untried(file, "the build did not start it")
	default:
		j.modelAndEffort(file)
		j.tools(file, listed)
		j.moves(file, listed)
		j.pass(file, "agents on "+sentWith(sent), "the build starts %s on %s", who, sentWith(sent))
	}
}

// toolsOf returns the tools that a key lists, by their present names.
func (j *judge) toolsOf(file *rehearsal.File, key string) (tools []string) {
	for _, rule := range file.Asks.Get(key).Values {
		if tool, _, hasPattern := strings.Cut(rule, "("); key == "tools" || !hasPattern {
			tools = append(tools, cmp.Or(j.build.HookToolNames[tool], tool))
		}
	}
	return check.Sorted(tools)
}

// isElsewhere reports whether a tool's absence says nothing here: no server is started, and PowerShell is Windows'.
func (j *judge) isElsewhere(tool string) bool {
	return strings.HasPrefix(tool, "mcp__") || tool == "PowerShell" && j.OS != "windows"
}

// leadsSessions reports whether settings or a script name the agent, so that it may be the session itself.
func (j *judge) leadsSessions(file *rehearsal.File) bool {
	return slices.ContainsFunc(j.User.UsesOf(file.Called, setup.Agent), func(use setup.Use) bool {
		return use.Binding && j.kinds[use.File] != setup.AgentKind && j.kinds[use.File] != setup.SkillKind
	})
}

func (j *judge) tools(file *rehearsal.File, listed []string) {
	line, got, barred := file.Asks.Get("tools").Line, file.Sent.Tools, j.toolsOf(file, "disallowedTools")
	j.toolSpellings(file, "tools")
	j.toolSpellings(file, "disallowedTools")
	// A memory brings the tools to keep it, and a build has helpers of its own, but nothing brings a shell.
	for _, tool := range got {
		isUnasked := len(listed) > 0 && !slices.Contains(listed, "*") && !slices.Contains(listed, "Bash") && tool == "Bash"
		if isUnasked || slices.Contains(barred, tool) && file.Asks.Value("memory") == "" {
			j.about(file, cmp.Or(line, file.Asks.Get("disallowedTools").Line), "agents with unasked "+tool,
				"the build gives `%s` to %s, whose front matter keeps it out", tool, who).Said(sentWith(file.Sent)).Fail(correctFrontMatter)
		}
	}
	if line > 0 && len(listed) == 0 && len(got) == 0 && file.Asks.Get("tools").IsBlank {
		j.about(file, line, "agents with blank tools", "the build gives %s no tool at all, as `tools` is blank", who).
			On("tools").Said(sentWith(file.Sent)).Review("list the tools, or remove the key to give it all")
	}
	unmet := slices.DeleteFunc(slices.Clone(listed), func(tool string) bool {
		return j.isElsewhere(tool) || tool == "*" || slices.Contains(got, tool) || slices.Contains(barred, tool)
	})
	if slices.ContainsFunc(unmet, func(tool string) bool { return strings.ContainsAny(tool, ";|/&+") }) {
		j.about(file, line, "agents with malformed tools", "the build does not give %s every tool that it lists", who).
			Said(strings.Join(got, ", ")).Review("put commas between the tools")
	} else if len(unmet) > 0 && !j.leadsSessions(file) {
		j.about(file, line, "agents without listed tools", "%s in the tools of %s had no effect in a scripted session",
			what, who).Listing(unmet...).Note()
	}
}

// toolSpellings finds a tool in the wrong case that the build then withholds, or gives although it is barred.
func (j *judge) toolSpellings(file *rehearsal.File, key string) {
	for _, written := range j.toolsOf(file, key) {
		tool := names.Spelled(written, j.build.ToolNames())
		if tool != "" && tool != written && slices.Contains(file.Sent.Tools, tool) != (key == "tools") {
			c := j.aboutKey(file, key, "agents with "+written+" in "+key,
				"`%s` in the `%s` of %s has no effect, as the tool is spelled `%s`", written, key, who, tool).On(written)
			c.Renaming(written, tool, key == "tools").Said(sentWith(file.Sent)).Fail(correctLine)
		}
	}
}

const agentsCheck = "agents"

// moves compares what an agent gets with what it got while it asked for the same, under the same settings.
func (j *judge) moves(file *rehearsal.File, listed []string) {
	old, sent, model, effort := j.earlier(file), file.Sent, file.Asks.Get("model"), file.Asks.Get("effort")
	before := func(aspect, now, inOldFormat string, asks ...string) string {
		digest := sha256.Sum256(fmt.Append(nil, asks, j.User.Mode, j.modelSettings(), file.Asks.Value("model")))
		key := fmt.Sprintf("%s %.4x", aspect, digest)
		j.verdicts.Record(agentsCheck, file.Name, key, now)
		if j.Accepted.Rehearsal[file.Name][agentsCheck] == nil {
			return cmp.Or(inOldFormat, now)
		}
		return cmp.Or(j.Accepted.Rehearsal.Verdict(agentsCheck, file.Name, key), now)
	}
	// A move within a family follows an alias, whose own result says it.
	if was := before("model", sent.Model, old.Model, j.winner("model").Text); familyOf(was) != familyOf(sent.Model) &&
		(model.Values != nil || sent.Model != j.Session.Model) {
		c := j.about(file, model.Line, fmt.Sprintf("agents from %s to %s", was, sent.Model),
			"the build now runs %s on %s, not %s", who, sent.Model, was).On(cmp.Or(file.Asks.Value("model"), "model"))
		if variable := j.winner("env", subagentVariable); variable.Exists() {
			c.Subject, c.Message = subagentVariable, c.Message+", with `"+subagentVariable+"` unchanged"
			c.Places = append([]reports.Place{{File: variable.file.Name, Line: variable.Line}}, c.Places...)
		}
		c.Want, c.Got = reports.Scalar(was), reports.Scalar(sent.Model)
		c.Said(sentWith(sent)).Changed("check that this is the model that you want")
	}
	asked := file.Asks.Value("effort")
	if was := before("effort", sent.Effort, old.Effort, asked); was != sent.Effort && asked == sent.Effort {
		j.about(file, effort.Line, fmt.Sprintf("agents from effort %s to %s on %s for %s", was, asked, sent.Model, asked),
			"effort %s of %s now takes effect; the build sent %s before", asked, who, was).On("effort").Said(sentWith(sent)).
			Changed("check that this is the effort that you want")
	}
	if len(listed) > 0 && !slices.Contains(listed, "*") { // or they are the session's, which the probe compares
		was := before("tools", strings.Join(sent.Tools, ","), old.Tools, j.OS, file.Asks.Value("tools"),
			file.Asks.Value("disallowedTools"), file.Asks.Value("memory"), file.Asks.Value("permissionMode"))
		j.toolsMoved(file, listed, strings.Split(was, ","))
	}
}

func (j *judge) toolsMoved(file *rehearsal.File, listed, was []string) {
	for _, tool := range check.Sorted(slices.Concat(was, file.Sent.Tools)) {
		moved := func(id, format string) {
			j.aboutKey(file, "tools", id+tool, format, tool, who).On(tool).Said(strings.Join(file.Sent.Tools, ", ")).
				Changed("check what the agent relies on")
		}
		if isListed := slices.Contains(listed, tool); isListed && !slices.Contains(file.Sent.Tools, tool) {
			moved("agents that lost ", "the build no longer gives the listed tool `%s` to %s")
		} else if !isListed && !slices.Contains(was, tool) {
			moved("agents that gained ", "the build now gives `%s`, unlisted, to %s")
		}
	}
}

// earlier returns what a baseline of format 2 or older has for an agent that asks for the same.
func (j *judge) earlier(file *rehearsal.File) baseline.AgentTerms {
	var tools []string
	for _, rule := range file.Asks.Get("tools").Values {
		tool, _, _ := strings.Cut(rule, "(")
		tools = append(tools, tool)
	}
	asks := baseline.AgentTerms{Model: file.Asks.Value("model"), Effort: file.Asks.Value("effort"),
		Tools: strings.Join(check.Sorted(tools), ",")}
	for _, old := range j.Accepted.Trials.Agents {
		if old.Asks == asks && old.InPlugin == (file.Layer == setup.PluginScope) {
			if j.Accepted.Trials.OS != j.OS || file.Asks.Value("memory") != "" {
				old.Gets.Tools = ""
			}
			return old.Gets
		}
	}
	return baseline.AgentTerms{}
}

func familyOf(id string) string {
	model, _ := names.ParseModel(id)
	return cmp.Or(model.Family, id)
}
