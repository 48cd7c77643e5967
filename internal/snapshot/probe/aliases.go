package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/session"
	"reverify/internal/snapshot"
)

// aliasSteps clears the conversation, or the build would keep the last model's system prompt.
func aliasSteps(alias string) []session.Step {
	return []session.Step{session.SetModel(alias), {Prompt: "/clear"}, {Prompt: "hello"}}
}

// overviewedAs returns what was sent after the overview switched to an alias. Its Model is empty if the build did not switch.
func overviewedAs(overview session.Transcript, alias string) session.Request {
	hasSwitched := false
	for i, step := range overviewScript().Steps[:len(overview.Answers)] {
		if step.Control != "" {
			hasSwitched = bytes.Equal(step.Fields, session.SetModel(alias).Fields) && overview.Answers[i].Refusal == ""
		} else if hasSwitched && step.Prompt == "hello" {
			return overview.Answers[i].Request
		}
	}
	return session.Request{}
}

// readAliases asks the Agent tool which aliases there are. One that the overview left out gets a session of its own.
func (p *Prober) readAliases(ctx context.Context, overview session.Transcript, found *snapshot.Snapshot) error {
	listed := overview.First().Tools["Agent"]["model"]
	if len(listed) == 0 {
		return errors.New("the build offers no Agent tool that lists the aliases")
	}
	sent := map[string]session.Request{snapshot.DefaultAlias: overview.First().Request}
	for _, name := range listed {
		if sent[name] = overviewedAs(overview, name); sent[name].Model != "" {
			continue
		}
		alone, err := p.Runner.Cached(ctx, session.Script{Args: []string{"--model", name}, Steps: []session.Step{{Prompt: "hello"}}})
		if sent[name] = alone.First().Request; sent[name].Model == "" {
			return fmt.Errorf("on %s, %w", name, cmp.Or(err, errNoRequest))
		}
	}
	found.Aliases = map[string]snapshot.Alias{}
	for name, request := range sent {
		found.Aliases[name] = snapshot.Alias{Model: request.Model, Effort: request.Effort, Prompt: timeless(request.System)}
	}
	return nil
}

var price = lazy.Regexp(`\$[\d.]+/\$[\d.]*\d`)

// readPrices reads the model picker, where an alias for the default model may have no row of its own.
// Only an API key's states prices. They are a subscriber's list prices too, and say nothing of a provider's.
func (p *Prober) readPrices(ctx context.Context, overview session.Transcript, aliases map[string]snapshot.Alias) (err error) {
	mode := p.Runner.Mode
	if mode.IsPlan() {
		overview, err = p.Runner.Cached(ctx, session.Script{Mode: &session.Mode{Env: mode.Env}, Steps: overviewScript().Steps[:1]})
	}
	intro, introErr := readIntroduction(overview)
	if err := cmp.Or(err, introErr); err != nil {
		return err
	}
	byAlias, byModel := map[string]string{}, map[string]string{}
	for _, row := range intro.Models {
		model := row.ResolvedModel
		if !mode.IsPlan() { // a plan can have another default
			model = aliases[row.Value].Model
		}
		if stated := price().FindString(row.Description); stated != "" {
			byAlias[row.Value], byModel[strings.TrimSuffix(model, "[1m]")] = stated, stated
		}
	}
	delete(byAlias, snapshot.DefaultAlias)
	for name, alias := range aliases {
		alias.Price = cmp.Or(byAlias[name], byModel[alias.Model])
		aliases[name] = alias
	}
	if len(aliases) == 0 || len(byModel) == 0 && mode.String() == (session.Mode{}).String() {
		return errors.New("the build stated no price for an alias")
	}
	return nil
}

var (
	machineLine = lazy.Regexp(`(?m)^(?:x-anthropic-billing-header` +
		`| - (?:Platform|Shell|OS Version|Is a git repository)):.*\n?` +
		`|(?s:\ngitStatus: .*)`)
	today = lazy.Regexp(`((?:current month|[Tt]oday's date) is )[\w -]*\d`)
)

// timeless takes out of a text what tells the day, the machine or the scratch folder.
func timeless(text string) string {
	text = machineLine().ReplaceAllString(withTilde(text), "")
	return strings.TrimSpace(today().ReplaceAllString(text, "${1}DATE"))
}

func withTilde(text string) string { return strings.ReplaceAll(text, session.Home, "~") }
