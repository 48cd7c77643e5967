package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot/probe"
)

// Agent is what the build made of all the agents that have one copy.
type Agent struct {
	Definitions []setup.Definition
	Copy        inert.Agent
	InPlugin    bool

	Loaded bool
	// Got has no Model if the agent sent no request.
	Got probe.Subagent
	// Warnings are those that name the agent or its model.
	Warnings []string
	Err      error
}

const (
	agentsPerStart = 40
	pluginName     = "trial"
)

// TryAgents starts a copy of each agent under the layers' model settings.
func TryAgents(ctx context.Context, prober *probe.Prober, layers Layers, definitions []setup.Definition) []Agent {
	agents := distinctAgents(definitions)
	var running sync.WaitGroup
	for batch := range slices.Chunk(agents, agentsPerStart) {
		running.Go(func() {
			seen, err := prober.Cached(ctx, agentsStart(layers, batch))
			said := warnings(seen)
			for i := range batch {
				batch[i].Err = err
				if err == nil {
					batch[i].take(i, seen, said)
				}
			}
		})
	}
	running.Wait()
	return agents
}

// distinctAgents is sorted by the copies, so that a new or renamed file with a known copy starts nothing.
func distinctAgents(definitions []setup.Definition) []Agent {
	var agents []Agent
	position := map[string]int{}
	for _, definition := range definitions {
		agent := Agent{Copy: inert.CopyAgent(definition.FrontMatter), InPlugin: definition.Plugin != ""}
		if !agent.Copy.IsDefinition && !agent.InPlugin {
			continue // the build takes it for documentation
		}
		i, isKnown := position[agent.identity()]
		if !isKnown {
			i, position[agent.identity()] = len(agents), len(agents)
			agents = append(agents, agent)
		}
		agents[i].Definitions = append(agents[i].Definitions, definition)
	}
	slices.SortFunc(agents, func(a, b Agent) int { return cmp.Compare(a.identity(), b.identity()) })
	return agents
}

func (a Agent) identity() string { return a.Copy.Text("", strconv.FormatBool(a.InPlugin)) }

func agentName(index int) string { return fmt.Sprintf("tried-agent-%02d", index) }

func (a Agent) agentType(index int) string {
	if a.InPlugin {
		return pluginName + ":" + agentName(index)
	}
	return agentName(index)
}

func agentsStart(layers Layers, batch []Agent) probe.Experiment {
	e := layers.experiment()
	all := strconv.Itoa(agentsPerStart)
	launch := probe.Step{Prompt: "hello", OnlyLaunch: true}
	e.Env = map[string]string{"CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS": all, "CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY": all}
	for i, agent := range batch {
		name := agentName(i)
		file, text := "agents/"+name+".md", agent.Copy.Text(name, probe.Marker(name))
		if agent.InPlugin {
			e.WorkFiles[pluginName+"/"+file] = text
		} else {
			e.ConfigFiles[file] = text
		}
		input := fmt.Appendf(nil, `{"description":"test","prompt":"hello","subagent_type":%q}`, agent.agentType(i))
		launch.Calls = append(launch.Calls, probe.Call{Tool: "Agent", Input: input})
	}
	e.Steps = []probe.Step{launch}
	if slices.ContainsFunc(batch, func(agent Agent) bool { return agent.InPlugin }) {
		e.WorkFiles[pluginName+"/"+inert.Manifest] = fmt.Sprintf(`{"name":%q}`, pluginName)
		e.Args = append(e.Args, "--plugin-dir", pluginName)
	}
	return e
}

func (a *Agent) take(index int, seen probe.Observation, said []string) {
	a.Loaded, a.Got = slices.Contains(seen.Agents, a.agentType(index)), seen.Subagents[agentName(index)]
	if result := seen.Results[index]; a.Loaded && result != nil && result.IsError {
		a.Warnings = append(a.Warnings, result.Text)
	}
	for _, line := range said {
		namesModel := a.Got.Model != "" && (strings.Contains(line, "'"+a.Got.Model+"'") ||
			strings.Contains(line, `"`+a.Got.Model+`"`))
		if namesModel || strings.Contains(line, agentName(index)) {
			a.Warnings = append(a.Warnings, line)
		}
	}
}
