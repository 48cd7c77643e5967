package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// In each contest the first source asks for haiku and the second for opus, unless it is the variable or the session.
const (
	sessionAlias  = "sonnet"
	variableAlias = "opus"
)

// contest sets two sources of a subagent's model against each other.
type contest struct{ first, second string }

var modelSources = []string{"call", "definition", "variable", "session"}

func contests(withVariable bool) []contest {
	if withVariable {
		return []contest{{"call", "variable"}, {"definition", "variable"}, {"variable", "session"}}
	}
	return []contest{{"call", "definition"}, {"call", "session"}, {"definition", "session"}}
}

func (c contest) name() string { return c.first + "-" + c.second }

// asks returns the alias that a source asks for, or nothing if it is not in the contest.
func (c contest) asks(source string) string {
	switch {
	case source != c.first && source != c.second:
		return ""
	case source == "session":
		return sessionAlias
	case source == "variable" || source == c.second:
		return variableAlias
	}
	return "haiku"
}

func contestStart(withVariable bool) Experiment {
	e := Experiment{Prompt: "hello", Args: []string{"--model", sessionAlias}, Agents: map[string]string{}}
	if withVariable {
		e.Env = map[string]string{"CLAUDE_CODE_SUBAGENT_MODEL": variableAlias}
	}
	for _, c := range contests(withVariable) {
		definition, call := "", ""
		if alias := c.asks("definition"); alias != "" {
			definition = "model: " + alias + "\n"
		}
		if alias := c.asks("call"); alias != "" {
			call = fmt.Sprintf(`,"model":%q`, alias)
		}
		e.Agents[c.name()] = fmt.Sprintf("---\nname: %s\ndescription: test\n%s---\n%s\n", c.name(), definition, Marker(c.name()))
		e.Calls = append(e.Calls, Call{"Agent", fmt.Appendf(nil, `{"description":"test","prompt":"hello","subagent_type":%q%s}`, c.name(), call)})
	}
	return e
}

// subagentModelOrder plays every source against every other, in two starts.
func (p *Prober) subagentModelOrder(ctx context.Context) ([]string, error) {
	var seen [2]Observation
	var running errgroup.Group
	for i := range seen {
		running.Go(func() (err error) {
			seen[i], err = p.cached(ctx, contestStart(i == 1))
			return err
		})
	}
	if err := running.Wait(); err != nil {
		return nil, err
	}
	wins := map[string]int{}
	for i := range seen {
		for _, c := range contests(i == 1) {
			for _, source := range []string{c.first, c.second} {
				if strings.Contains(seen[i].Subagents[c.name()].Model, c.asks(source)) {
					wins[source]++
				}
			}
		}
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
