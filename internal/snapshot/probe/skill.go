package probe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/session"
)

const otherConcurrency = "13"

// ErrNoSkill means that the build bundles no skill of that name.
var ErrNoSkill = errors.New("the build has no such skill")

// Skill is a bundled skill as the build sends it.
type Skill struct {
	// Sent is the exact text with the forced figure in it, and Local with the figure that this machine gets.
	Sent, Local string
	// Text has extract.RunTimeValue, unread, where the probe forced a value.
	Text extract.Text
	// Switches has the variables that were tried, and Variations what they changed.
	Switches   []string
	Variations []Variation
}

// Variation is a passage that reads otherwise while a variable is set. Old is its default wording.
type Variation struct {
	Switch   string
	Old, New string
}

// Skill captures a bundled skill by invoking it: as it is by default, and with each of the switches set alone.
// It takes one start, as a session's variables can be changed between its prompts.
func (p *Prober) Skill(ctx context.Context, name string, switches map[string]string) (Skill, error) {
	variables := slices.Sorted(maps.Keys(switches))
	changes := []map[string]string{{session.ConcurrencyVariable: otherConcurrency}, {session.ConcurrencyVariable: ""}}
	for i, variable := range variables {
		change := map[string]string{variable: switches[variable]}
		for _, earlier := range variables[:i] {
			change[earlier] = ""
		}
		change[session.ConcurrencyVariable] = ""
		changes = append(changes, change)
	}
	texts, err := p.renderings(ctx, name, changes)
	if err != nil {
		return Skill{}, err
	}
	skill := Skill{Sent: texts[0], Text: markForced(texts[0], texts[1]), Local: texts[2], Switches: variables}
	for i, text := range texts[3:] {
		for _, change := range compare.Diff(skill.Local, text) {
			skill.Variations = append(skill.Variations, Variation{variables[i], change.Old, change.New})
		}
	}
	return skill, nil
}

// renderings returns the skill's text at the start of a session, and after each change to its variables.
func (p *Prober) renderings(ctx context.Context, name string, changes []map[string]string) ([]string, error) {
	invoke := session.Step{Prompt: "/" + name, Held: true}
	steps := []session.Step{invoke}
	for _, change := range changes {
		steps = append(steps, session.SetEnv(change), invoke)
	}
	steps[len(steps)-1] = session.Step{Prompt: invoke.Prompt, Until: session.CallsReturn}
	// A text is compared with the baseline's whatever the mode, so it is always read under the same one.
	seen, err := p.Runner.Cached(ctx, session.Script{Steps: steps, Mode: &session.Mode{}, Unrecorded: true})
	if seen.Init.Skills != nil && !slices.Contains(seen.Init.Skills, name) {
		bundled := slices.Sorted(slices.Values(seen.Init.Skills))
		return nil, fmt.Errorf("%w: %s; it has %s", ErrNoSkill, name, strings.Join(bundled, ", "))
	}
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, answer := range seen.Answers {
		if answer.Refusal != "" {
			return nil, fmt.Errorf("the build would not change its variables: %s", answer.Refusal)
		}
		for _, text := range answer.SkillTexts {
			texts = append(texts, withTilde(text))
		}
	}
	if len(texts) != len(changes)+1 {
		return nil, fmt.Errorf("invoking /%s put no text in the request", name)
	}
	return texts, nil
}

// markForced marks each place where the figure followed the variable.
func markForced(text, other string) extract.Text {
	var marked extract.Text
	at := 0
	for _, change := range compare.Diff(text, other) {
		offset := change.OldOffset
		for _, span := range compare.Words(change.Old, change.New) {
			if span.Old == session.ForcedConcurrency && span.New == otherConcurrency {
				marked.Parts = append(marked.Parts,
					extract.Part{Text: text[at:offset]}, extract.Part{Text: extract.RunTimeValue, Unread: true})
				at = offset + len(span.Old)
			}
			offset += len(span.Old)
		}
	}
	marked.Parts = append(marked.Parts, extract.Part{Text: text[at:]})
	return marked
}
