package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/session"
	"reverify/internal/snapshot"
)

// In each contest the first source asks for haiku and the second for the session's alias. The variable has its own.
const (
	sessionAlias  = "sonnet"
	variableAlias = "opus"
)

// contest sets two sources of a subagent's model against each other.
type contest struct{ first, second string }

var modelSources = []string{"call", "definition", "variable", "session"}

var contests = []contest{
	{"call", "definition"}, {"call", "variable"}, {"call", "session"},
	{"definition", "variable"}, {"definition", "session"}, {"variable", "session"},
}

// name is that of its subagent. Contests share one if their calls and definitions ask for the same.
func (c contest) name() string {
	return "call-" + cmp.Or(c.asks("call"), "none") + "-definition-" + cmp.Or(c.asks("definition"), "none")
}

// asks returns the alias that a source asks for, or nothing if it is not in the contest.
func (c contest) asks(source string) string {
	switch {
	case source != c.first && source != c.second:
		return ""
	case source == "variable":
		return variableAlias
	case source == c.second:
		return sessionAlias
	}
	return "haiku"
}

// contestScript leaves out the mode's variables, which could send every alias to one model.
func (p *Prober) contestScript(withVariable bool) session.Script {
	e := session.Script{
		Args: []string{"--model", sessionAlias}, Mode: &session.Mode{Name: p.Runner.Mode.Name}, Lean: true,
		Env: map[string]string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}, // so that they end within their step
	}
	if withVariable {
		e.Env["CLAUDE_CODE_SUBAGENT_MODEL"] = variableAlias
	}
	step := session.Step{Prompt: "hello"}
	for _, c := range contests {
		name, definition, call := c.name(), "", ""
		file := session.ConfigDir + "/agents/" + name + ".md"
		if _, isShared := e.Files[file]; isShared {
			continue
		}
		if alias := c.asks("definition"); alias != "" {
			definition = "model: " + alias + "\n"
		}
		if alias := c.asks("call"); alias != "" {
			call = fmt.Sprintf(`,"model":%q`, alias)
		}
		// With no shell among their tools, they also show whether the search tools are still there.
		e.Put(file, fmt.Sprintf("---\nname: %s\ndescription: test\ntools: Read, %s\n%s---\n%s\n",
			name, strings.Join(snapshot.SearchTools, ", "), definition, session.Marker(name)))
		input := fmt.Appendf(nil, `{"description":"test","prompt":"hello","subagent_type":%q%s}`, name, call)
		step.Calls = append(step.Calls, session.Call{Tool: "Agent", Input: input})
	}
	e.Steps = []session.Step{step}
	return e
}

// winner is empty if the subagent did not run, or got a model that neither source asked for.
func (c contest) winner(seen session.Transcript) string {
	for _, source := range []string{c.first, c.second} {
		if strings.Contains(seen.Subagents[c.name()].Model, c.asks(source)) {
			return source
		}
	}
	return ""
}

// subagentModelOrder plays every source against every other. Where the variable beats both, it takes a start without.
func (p *Prober) subagentModelOrder(ctx context.Context, withVariable session.Transcript) ([]string, error) {
	wins := map[string]int{}
	for _, c := range contests {
		seen := withVariable
		if _, ran := seen.Subagents[c.name()]; !ran {
			return nil, fmt.Errorf("the test subagent %s did not run", c.name())
		}
		if c.winner(seen) == "" && c.asks("variable") == "" {
			var err error
			if seen, err = p.Runner.Cached(ctx, p.contestScript(false)); err != nil {
				return nil, err
			}
		}
		wins[c.winner(seen)]++
	}
	order := slices.Clone(modelSources)
	slices.SortStableFunc(order, func(a, b string) int { return wins[b] - wins[a] })
	for place, source := range order {
		if wins[source] != len(order)-1-place {
			return nil, errors.New("the experiments on a subagent's model gave no single order")
		}
	}
	return order, nil
}
