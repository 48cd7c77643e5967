// Package behaviour is the table of what only a scripted session shows of a build. A new fact is one entry in table.go,
// and run, diff, bisect and observed claims all have it.
package behaviour

import (
	"maps"
	"slices"
	"strings"

	"reverify/internal/session"
)

// Behaviour is one fact: how to see it, and who relies on it.
type Behaviour struct {
	Fact string
	// About tells a change. Its %s takes the new value, or "now" for true and "no longer" for false.
	About string
	// Relies is a pattern for the user's lines that rely on it, and In the end of their file's name, if that matters.
	Relies, In string
	// Agent is the built-in agent that it is about. Blocking is a hook event, whose hooks rely on it if they block.
	Agent, Blocking string
	// Unless is a variable with which the user decides the matter.
	Unless string
	// IsSet says that the values have no order, so that gaining one takes nothing away.
	IsSet bool
	// Note finds its release note, as reports.Result.Keywords does.
	Note []string

	// All entries share one session, and each has a turn there. Those that leave work in the background share the last.
	prompt      string
	calls       []session.Call
	then        []session.Reply
	outlastTurn bool
	subagents   map[string][]session.Reply
	listeners   []session.Listener
	files       map[string]string
	// read returns nothing if the script did not get far enough to tell.
	read func(turn) []string
}

// turn is the transcript, with one entry's part in it.
type turn struct {
	session.Transcript
	step    int
	answer  session.Answer
	results []session.Result
}

// Named returns the entry for a fact.
func Named(fact string) (Behaviour, bool) {
	if agent, isAgent := strings.CutPrefix(fact, "agent."); isAgent && strings.HasSuffix(agent, ".model") {
		return agentModel(strings.TrimSuffix(agent, ".model")), true
	}
	if at := slices.IndexFunc(table, func(b Behaviour) bool { return b.Fact == fact }); at >= 0 {
		return table[at], true
	}
	return Behaviour{}, false
}

// usualAgents only save a start: the session says which agents there are, and any other gets a second one.
var usualAgents = []string{"Explore", "Plan", "general-purpose", "statusline-setup", "claude"}

// Observe returns the values of each fact, which are nil where the build did not show them, and why it did not.
func Observe(start func(session.Script) (session.Transcript, error)) (map[string][]string, error) {
	facts := map[string][]string{}
	seen, err := observe(start, slices.Concat(agentModels(usualAgents), table), facts)
	for _, name := range usualAgents {
		if !slices.Contains(seen.Init.Agents, name) && seen.Init.Agents != nil {
			delete(facts, agentModel(name).Fact)
		}
	}
	others := slices.DeleteFunc(slices.Clone(seen.Init.Agents), func(name string) bool {
		return slices.Contains(usualAgents, name) || strings.HasPrefix(name, ownPrefix)
	})
	if len(others) > 0 && err == nil {
		_, err = observe(start, agentModels(others), facts)
	}
	return facts, err
}

func agentModels(agents []string) (entries []Behaviour) {
	for _, name := range agents {
		entries = append(entries, agentModel(name))
	}
	return entries
}

func observe(start func(session.Script) (session.Transcript, error), entries []Behaviour, facts map[string][]string,
) (session.Transcript, error) {
	script, places := scriptFor(entries)
	seen, err := start(script)
	for i, entry := range entries {
		facts[entry.Fact] = nil
		if at := places[i]; at.step < len(seen.Answers) {
			answer := seen.Answers[at.step]
			facts[entry.Fact] = entry.read(turn{seen, at.step, answer, answer.Results[at.call:]})
		}
	}
	return seen, err
}

// place is where an entry's calls begin.
type place struct{ step, call int }

// scriptFor puts the entries that only make calls into the first turn, as each turn costs time.
func scriptFor(entries []Behaviour) (session.Script, []place) {
	script := session.Script{
		Args: []string{
			"--model", sessionAlias, "--effort", sessionEffort, "--settings", `{"switchModelsOnFlag":false}`,
			"--tools", "Agent,Read,Workflow", "--allowedTools", "Workflow", // fewer tools make each request quicker
		},
		Steps:     []session.Step{{Control: "initialize"}, {Prompt: "hello"}},
		Subagents: map[string][]session.Reply{},
		Lean:      true,
		Collect:   []string{session.ConfigDir + "/projects/*/*/subagents/agent-*.meta.json"},
	}
	places := make([]place, len(entries))
	join := func(i, step int) {
		places[i] = place{step, len(script.Steps[step].Calls)}
		script.Steps[step].Calls = append(script.Steps[step].Calls, entries[i].calls...)
	}
	for i, entry := range entries {
		maps.Copy(script.Subagents, entry.subagents)
		script.Steps[0].Listeners = append(script.Steps[0].Listeners, entry.listeners...)
		for name, text := range entry.files {
			script.Put(name, text)
		}
		switch {
		case entry.prompt != "":
			script.Steps = append(script.Steps, session.Step{Prompt: entry.prompt, Then: entry.then})
			join(i, len(script.Steps)-1)
		case !entry.outlastTurn:
			join(i, 1)
		}
	}
	script.Steps = append(script.Steps, session.Step{Prompt: "hello", Until: session.CallsReturn})
	for i, entry := range entries {
		if entry.outlastTurn {
			join(i, len(script.Steps)-1)
		}
	}
	return script, places
}
