package trials

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/snapshot/trial"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

const subagentVariable = "CLAUDE_CODE_SUBAGENT_MODEL"

// recordOf keeps the accepted agents unless all were tried.
func recordOf(now Tried, accepted baseline.Trials) baseline.Trials {
	if slices.ContainsFunc(now.Agents, func(agent trial.Agent) bool { return agent.Err != nil }) {
		accepted.OS, accepted.Warnings = cmp.Or(accepted.OS, now.OS), slices.Clone(accepted.Warnings)
		return accepted
	}
	record := baseline.Trials{OS: now.OS}
	for _, agent := range now.Agents {
		if agent.Got.Model != "" {
			record.Agents = append(record.Agents, termsOf(agent))
		}
	}
	if record.Agents == nil {
		return record
	}
	record.Agents = distinct(record.Agents)
	record.Session, record.Settings = digests(now.Layers)
	record.Aliases = map[string]baseline.AgentTerms{}
	for name, alias := range now.Aliases {
		record.Aliases[name] = baseline.AgentTerms{Model: alias.Model, Effort: alias.Effort}
	}
	return record
}

// termsOf leaves out the tools of an agent that lists none: those are the session's, which the probe compares.
func termsOf(agent trial.Agent) baseline.AgentTrial {
	asks, gets := agent.Copy, baseline.AgentTerms{Model: agent.Got.Model, Effort: agent.Got.Effort}
	if asks.Tools != "" && asks.Tools != "*" {
		gets.Tools = strings.Join(agent.Got.Tools, ",")
	}
	return baseline.AgentTrial{
		InPlugin: agent.InPlugin, Gets: gets,
		Asks: baseline.AgentTerms{Model: asks.Model, Effort: asks.Effort, Tools: asks.Tools, Disallowed: asks.Disallowed},
	}
}

// sessionKeys change whenever the user picks a model or an effort.
var sessionKeys = []string{"model", "effortLevel", "modelSettings"}

func digests(layers trial.Layers) (session, rest string) {
	byScope := layers.ModelSettings()
	for _, scope := range slices.Sorted(maps.Keys(byScope)) {
		for _, key := range byScope[scope].Children {
			if slices.Contains(sessionKeys, key.Key) {
				session += key.Key + key.JSON()
			} else {
				rest += key.Key + key.JSON()
			}
		}
	}
	short := func(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }
	return short(session), short(rest)
}

// changes compares the model, the effort and the tools, each with an accepted agent that asked for the same.
// Where none did, or the settings differ, the user's own edit may be the cause.
func (j *judge) changes(agent trial.Agent) {
	now, sameSession := termsOf(agent), j.accepted.Session == j.record.Session
	if j.accepted.Settings != j.record.Settings || !sameSession {
		j.notCompared()
	}
	earlier := func(isAlike func(asked baseline.AgentTerms) bool) (baseline.AgentTerms, bool) {
		for _, old := range j.accepted.Agents {
			if old.InPlugin == now.InPlugin && isAlike(old.Asks) && j.accepted.Settings == j.record.Settings {
				return old.Gets, sameSession || old.Gets.Model == now.Gets.Model || j.followedAlias(agent, old.Gets) != ""
			}
		}
		return baseline.AgentTerms{}, false
	}
	sameModel := func(asked baseline.AgentTerms) bool { return asked.Model == now.Asks.Model }
	sameEffort := func(asked baseline.AgentTerms) bool { return sameModel(asked) && asked.Effort == now.Asks.Effort }
	sameTools := func(asked baseline.AgentTerms) bool {
		asked.Effort = now.Asks.Effort
		return asked == now.Asks
	}
	if old, found := earlier(sameModel); found && old.Model != now.Gets.Model {
		j.modelChanged(agent, old)
	}
	if old, found := earlier(sameEffort); found && old.Effort != now.Gets.Effort && (sameSession || now.Asks.Effort != "") {
		j.effortChanged(agent, old)
	}
	if old, found := earlier(sameTools); found && j.accepted.OS == j.OS {
		j.toolsChanged(agent, names(old.Tools), names(now.Gets.Tools))
	}
}

func (j *judge) notCompared() {
	why := "the agents were not compared in full with the baseline, as the model settings were edited since"
	if j.accepted.Agents == nil {
		why = "the baseline has no agents to compare with"
	}
	j.add(cause{Result: reports.Result{ID: "agents not compared", Status: reports.Skipped, Message: why}})
}

// followedAlias returns the alias that led to the agent's model both then and now.
func (j *judge) followedAlias(agent trial.Agent, old baseline.AgentTerms) string {
	const last = "default"
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(j.Aliases)), func(name string) bool { return name == last })
	for _, name := range slices.Concat([]string{agent.Copy.Model}, others, []string{last}) {
		if j.accepted.Aliases[name].Model == old.Model && j.Aliases[name].Model == agent.Got.Model {
			return name
		}
	}
	return ""
}

func (j *judge) modelChanged(agent trial.Agent, old baseline.AgentTerms) {
	if j.followedAlias(agent, old) != "" {
		return // the alias's own result says it
	}
	c := about(agent, "model", reports.Result{
		ID: fmt.Sprintf("agents from %s to %s", old.Model, agent.Got.Model), Subject: cmp.Or(agent.Copy.Model, "model"),
		Want: reports.Scalar(old.Model), Got: reports.Scalar(agent.Got.Model),
		Next:    "check that this is the model that you want",
		Message: fmt.Sprintf("the build now runs %s on %s, not %s", who, agent.Got.Model, old.Model),
	})
	if variable, layer := j.Layers.Find("env", subagentVariable); variable.Exists() {
		c.Subject, c.Message = subagentVariable, c.Message+", with `"+subagentVariable+"` unchanged"
		c.Places = append(at(layer.Name, variable.Line), c.Places...)
	}
	j.review(c)
}

func (j *judge) effortChanged(agent trial.Agent, old baseline.AgentTerms) {
	asked, got, alias := agent.Copy.Effort, agent.Got.Effort, j.followedAlias(agent, old)
	aliasMoved := old.Model != agent.Got.Model || j.accepted.Aliases[alias].Effort != j.Aliases[alias].Effort
	result := reports.Result{
		ID: fmt.Sprintf("agents from effort %s to %s on %s", old.Effort, got, agent.Got.Model), Subject: "effort",
		Want: reports.Scalar(old.Effort), Got: reports.Scalar(got), Next: "check that this is the effort that you want",
	}
	if aliasMoved {
		result.Subject = cmp.Or(alias, result.Subject)
	}
	switch {
	case asked == got:
		result.Message = fmt.Sprintf("effort %s of %s now takes effect; the build sent %s before", asked, who, old.Effort)
	case asked == old.Effort:
		result.Message = fmt.Sprintf("effort %s of %s no longer takes effect; the build sends %s", asked, who, got)
	case aliasMoved:
		return // the result on the alias or the model says it
	default:
		result.Message = fmt.Sprintf("the build now runs %s with effort %s, not %s", who, got, old.Effort)
	}
	result.ID += " for " + cmp.Or(asked, "none")
	j.review(about(agent, "effort", result))
}

func (j *judge) toolsChanged(agent trial.Agent, old, now []string) {
	const next = "check what the agent relies on"
	listed := j.listedTools(agent)
	for _, tool := range old {
		if !slices.Contains(now, tool) && slices.Contains(listed, tool) {
			j.review(about(agent, "tools", reports.Result{
				ID: "agents that lost " + tool, Subject: tool, Next: next,
				Message: fmt.Sprintf("the build no longer gives the listed tool `%s` to %s", tool, who),
			}))
		}
	}
	for _, tool := range now {
		c := about(agent, "tools", reports.Result{Subject: tool, Next: next})
		switch {
		case slices.Contains(old, tool):
		case slices.Contains(listed, tool):
			c.ID = "agents that got " + tool
			c.Message = fmt.Sprintf("the build now gives the listed tool `%s` to %s", tool, who)
			j.note(c)
		default:
			c.ID = "agents that gained " + tool
			c.Message = fmt.Sprintf("the build now gives `%s`, unlisted, to %s", tool, who)
			j.review(c)
		}
	}
}
