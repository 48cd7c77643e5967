package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/snapshot"
)

// usualAliases only save a start: the Agent tool says which aliases there are, and any other gets a session of its own.
var usualAliases = []string{"opus", "sonnet", "haiku", "fable"}

// aliasSteps clears the conversation each time, or the build would keep the last model's system prompt.
func aliasSteps(aliases []string) []Step {
	var steps []Step
	for _, alias := range aliases {
		steps = append(steps, Step{Control: "set_model", Model: alias}, Step{Prompt: "/clear"}, Step{Prompt: "hello"})
	}
	return steps
}

// requestsByAlias returns what was sent after each switch of model that the build took.
func requestsByAlias(steps []Step, answers []Answer) map[string]Request {
	sent, alias := map[string]Request{}, ""
	for i, answer := range answers {
		switch {
		case steps[i].Model != "" && answer.Refusal == "":
			alias = steps[i].Model
		case steps[i].Model != "":
			alias = ""
		case alias != "" && answer.Model != "":
			sent[alias], alias = answer.Request, ""
		}
	}
	return sent
}

func (p *Prober) readAliases(ctx context.Context, tour Observation, found *snapshot.Snapshot) error {
	names := tour.Tools["Agent"]["model"]
	if len(names) == 0 {
		return errors.New("the build offers no Agent tool that lists the aliases")
	}
	sent := requestsByAlias(tourStart().Steps, tour.Answers)
	sent["default"] = tour.Request
	aliases := map[string]snapshot.Alias{}
	for _, name := range append(slices.Clone(names), "default") {
		request, toured := sent[name]
		if !toured {
			alone, err := p.Cached(ctx, Experiment{Prompt: "hello", Args: []string{"--model", name}})
			if err != nil {
				return fmt.Errorf("on %s, %w", name, err)
			}
			request = alone.Request
		}
		aliases[name] = snapshot.Alias{Model: request.Model, Effort: request.Effort, Prompt: timeless(request.System)}
	}
	found.Aliases = aliases
	return nil
}

var price = lazy.Regexp(`\$[\d.]+/\$[\d.]*\d`)

// readPrices reads the model picker, where an alias for the default model may have no row of its own.
func readPrices(tour Observation, aliases map[string]snapshot.Alias) error {
	intro, err := readIntroduction(tour)
	if err != nil {
		return err
	}
	prices := map[string]string{}
	for _, row := range intro.Models {
		if stated := price().FindString(row.Description); stated != "" {
			prices[row.Value] = stated
		}
	}
	if len(prices) == 0 || len(aliases) == 0 {
		return errors.New("the build stated no price for an alias")
	}
	for name, alias := range aliases {
		alias.Price = prices[name]
		if alias.Price == "" && alias.Model == aliases["default"].Model {
			alias.Price = prices["default"]
		}
		aliases[name] = alias
	}
	return nil
}

var (
	machineLine = lazy.Regexp(`(?m)^(?:x-anthropic-billing-header` +
		`| - (?:Platform|Shell|OS Version|Is a git repository)):.*\n?` +
		`|(?s:\ngitStatus: .*)`)
	scratchProject = lazy.Regexp(`[\w-]*` + scratchPrefix + `\d+-work`)
	today          = lazy.Regexp(`((?:current month|[Tt]oday's date) is )[\w -]*\d`)
)

// timeless takes out of a text what tells the day, the machine or the scratch folder.
func timeless(text string) string {
	text = machineLine().ReplaceAllString(text, "")
	if strings.Contains(text, scratchPrefix) { // the pattern would try every word
		text = scratchProject().ReplaceAllString(text, "PROJECT")
	}
	return strings.TrimSpace(today().ReplaceAllString(text, "${1}DATE"))
}
