package trials

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

// about returns a cause with the line of a key in each of an agent's files, or else their first line.
func about(agent trial.Agent, key string, result reports.Result) cause {
	c := cause{Result: result, noun: "agent"}
	for _, definition := range agent.Definitions {
		line := 1
		if i := slices.IndexFunc(definition.Fields, func(f setup.Field) bool { return f.Key == key }); i >= 0 {
			line = definition.Fields[i].Line
		}
		c.Places = append(c.Places, at(definition.File, line)...)
		c.owners = append(c.owners, strings.TrimPrefix(definition.Plugin+":"+definition.Name, ":"))
	}
	return c
}

func (j *judge) agent(agent trial.Agent) {
	before := j.findings
	switch {
	case agent.Err != nil:
		j.agentNotTried(agent, agent.Err.Error())
	case !agent.Loaded || firstWith(agent.Warnings, "parse", "YAML") != "":
		j.notLoaded(agent)
	case agent.Got.Model == "" && firstWith(agent.Warnings, "zero tools") == "":
		j.agentNotTried(agent, "the build sent no request")
	case len(agent.Got.Tools) == 0 && agent.Copy.Tools != "":
		j.withoutTools(agent)
	default:
		j.frontMatter(agent)
		j.modelWarnings(agent)
		j.changes(agent)
		if j.findings == before {
			j.unmet(agent)
			j.add(about(agent, "name", reports.Result{
				ID: "agent " + agent.Definitions[0].File, Status: reports.Pass,
				Evidence: said(strings.Join(agent.Got.Tools, ", ")),
				Message: fmt.Sprintf("the build starts %s on %s with effort %s and %s",
					who, agent.Got.Model, agent.Got.Effort, plural.Count(len(agent.Got.Tools), "tool")),
			}))
		}
	}
}

func (j *judge) agentNotTried(agent trial.Agent, why string) {
	j.add(about(agent, "name", reports.Result{
		ID: "agents not tried: " + why, Status: reports.Unknown,
		Message: who + " could not be tried: " + why, Next: tryAgain,
	}))
}

// copyPath is how a warning names the copy, up to the words that matter.
var copyPath = lazy.Regexp(`^.*tried-agent-\d+\.md:? `)

func (j *judge) notLoaded(agent trial.Agent) {
	key, result := "name", reports.Result{ID: "agents not loaded", Next: "correct the front matter"}
	switch {
	case firstWith(agent.Warnings, "parse", "YAML") != "":
		key, result.ID = "", "agents with malformed front matter"
		result.Message = "the build cannot parse the front matter of " + who + ", and uses none of it"
	case firstWith(agent.Warnings, "description") != "":
		result.ID = "agents with no description"
		result.Message = "the build does not load " + who + ", for want of a description"
	default:
		result.Message = "the build does not load " + who + ", for want of a valid name"
	}
	j.fail(about(agent, key, result))
}

// cannotShow reports whether a tool's absence says nothing here: no server is started, and PowerShell is Windows'.
func (j *judge) cannotShow(tool string) bool {
	return strings.HasPrefix(tool, "mcp__") || tool == "PowerShell" && j.OS != "windows"
}

func (j *judge) withoutTools(agent trial.Agent) {
	if slices.ContainsFunc(names(agent.Copy.Tools), j.cannotShow) {
		j.add(about(agent, "tools", reports.Result{
			ID: "agents with only outside tools", Status: reports.Skipped,
			Message: who + " could not be started without an MCP server or another system",
		}))
		return
	}
	c := about(agent, "tools", reports.Result{
		ID: "agents with no tools", Next: correctLine,
		Message: "the build gives " + who + " no tool at all, as it has none of " + what + " to give",
	})
	c.what = names(agent.Copy.Tools)
	j.fail(c)
}

var (
	invalidValue = lazy.Regexp(`^has invalid (\w+)`)
	ignoredKey   = lazy.Regexp(`^sets (\w+), which is ignored`)
	unknownKey   = lazy.Regexp(`"([^"]+)"(?: \(did you mean "([^"]+)")?`)
)

func (j *judge) frontMatter(agent trial.Agent) {
	for _, line := range agent.Warnings {
		warning := copyPath().ReplaceAllString(line, "")
		invalid, ignored := invalidValue().FindStringSubmatch(warning), ignoredKey().FindStringSubmatch(warning)
		switch {
		case invalid != nil && !agent.Copy.Blanked(invalid[1]):
			j.fail(about(agent, invalid[1], reports.Result{
				ID: "agents with invalid " + invalid[1], Subject: invalid[1], Evidence: said(warning), Next: correctLine,
				Message: fmt.Sprintf("the build ignores the `%s` of %s, as its value is not valid", invalid[1], who),
			}))
		case ignored != nil:
			j.warn(about(agent, ignored[1], reports.Result{
				ID: "agents with ignored " + ignored[1], Subject: ignored[1], Evidence: said(warning), Next: "remove the key",
				Message: fmt.Sprintf("the build ignores the `%s` of %s in a plugin", ignored[1], who),
			}))
		case strings.Contains(warning, "not recognize"):
			for _, match := range unknownKey().FindAllStringSubmatch(warning, -1) {
				j.unknownKey(agent, match[1], match[2])
			}
		}
	}
}

// unknownKey takes a key for the author's own metadata, unless the build sees one of its own in it.
func (j *judge) unknownKey(agent trial.Agent, key, meant string) {
	if meant != "" {
		j.warn(about(agent, key, reports.Result{
			ID: "agents with unknown " + key, Subject: key, Next: fmt.Sprintf("rename the key to `%s`", meant),
			Message: fmt.Sprintf("the build does not apply the `%s` of %s; its key is `%s`", key, who, meant),
		}))
		return
	}
	c := about(agent, key, reports.Result{
		ID: "agents with unknown keys", Message: "the build has no use for " + what + " in the front matter of " + who,
	})
	c.what = []string{key}
	j.note(c)
}

var endOfLife = lazy.Regexp(`end-of-life on (\w+ \d+)\w*(, \d{4})`)

func (j *judge) modelWarnings(agent trial.Agent) {
	model := agent.Got.Model
	c := about(agent, "model", reports.Result{
		ID: "model " + model, Subject: model, Next: "name a current model or an alias",
	})
	if agent.Copy.Model != model { // it comes from the settings
		c.Places = nil
	}
	c.Places = append(c.Places, check.Places(slices.DeleteFunc(slices.Clone(j.user.UsesOf(model, setup.Model)),
		func(use setup.Use) bool { return !use.Binding }))...)
	warning := cmp.Or(firstWith(agent.Warnings, model, "deprecated"), firstWith(agent.Warnings, model, "retired"))
	c.Evidence = said(warning)
	switch end := lastDay(warning); {
	case end != "" && end < j.Date:
		c.Message = fmt.Sprintf("`%s`, the model of %s, was retired on %s", model, who, end)
		j.fail(c)
	case warning != "":
		c.Message = fmt.Sprintf("`%s`, the model of %s, is deprecated", model, who)
		j.warn(c)
	case model != inert.OtherModel && firstWith(agent.Warnings, "unrecognized_model") != "":
		c.Message = fmt.Sprintf("the build does not know `%s`, the model of %s", model, who)
		j.warn(c)
	}
}

func lastDay(warning string) string {
	match := endOfLife().FindStringSubmatch(warning)
	if match == nil {
		return ""
	}
	day, err := time.Parse("January 2, 2006", match[1]+match[2])
	if err != nil {
		return ""
	}
	return day.Format(time.DateOnly)
}

// unmet notes what an agent asks for and does not get, where that is no news.
func (j *judge) unmet(agent trial.Agent) {
	if asked, got := agent.Copy.Effort, agent.Got.Effort; asked != "" && asked != got {
		j.note(about(agent, "effort", reports.Result{
			ID:      fmt.Sprintf("agents with effort %s for %s", got, asked),
			Message: fmt.Sprintf("effort %s has no effect for %s: the build sends %s", asked, who, got),
		}))
	}
	c := about(agent, "tools", reports.Result{
		ID:      "agents without listed tools",
		Message: what + " in the tools of " + who + " had no effect in a scripted session",
	})
	c.what = slices.DeleteFunc(j.listedTools(agent), func(tool string) bool {
		return j.cannotShow(tool) || slices.Contains(agent.Got.Tools, tool) || tool == "*" ||
			slices.Contains(names(agent.Copy.Disallowed), tool)
	})
	if len(c.what) > 0 && !j.leadsSessions(agent) {
		j.note(c)
	}
}

// leadsSessions reports whether settings make the agent the session itself, which has tools that no subagent gets.
func (j *judge) leadsSessions(agent trial.Agent) bool {
	return slices.ContainsFunc(j.Settings, func(file trial.Settings) bool {
		main := file.Original.Root.Get("agent")
		return main.Exists() && main.Text == agent.Definitions[0].Name
	})
}

func (j *judge) listedTools(agent trial.Agent) []string {
	tools := names(agent.Copy.Tools)
	for i, tool := range tools {
		tools[i] = cmp.Or(j.ToolNames[tool], tool)
	}
	return tools
}

func names(joined string) []string {
	return strings.FieldsFunc(joined, func(r rune) bool { return r == ',' })
}
