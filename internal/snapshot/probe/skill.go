package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
)

// ForcedConcurrency replaces a figure that a text would otherwise compute from the machine's processors.
const ForcedConcurrency = "16"

const otherConcurrency = "13"

// ErrNoSkill means that the build bundles no skill of that name.
var ErrNoSkill = errors.New("the build has no such skill")

// Skill is a bundled skill as the build sends it.
type Skill struct {
	// Sent is the exact text, with the forced figure in it.
	Sent string
	// Text has extract.RunTimeValue, unread, where the probe forced a value.
	Text extract.Text
}

// Skill captures a bundled skill by invoking it. env, if any, is set as a user would set it.
func (p *Prober) Skill(ctx context.Context, name string, env map[string]string) (Skill, error) {
	plain, err := p.cached(ctx, defaultStart(sharedSkill))
	if err != nil {
		return Skill{}, err
	}
	if !slices.Contains(plain.Skills, name) {
		return Skill{}, fmt.Errorf("%w: %s; it has %s", ErrNoSkill, name, strings.Join(slices.Sorted(slices.Values(plain.Skills)), ", "))
	}
	start := defaultStart(name)
	start.Env = env
	first, err := p.cached(ctx, start)
	if err != nil {
		return Skill{}, err
	}
	if first.SkillText == "" {
		return Skill{}, fmt.Errorf("invoking /%s put no text in the request", name)
	}
	if !strings.Contains(first.SkillText, ForcedConcurrency) {
		return Skill{first.SkillText, extract.Text{Parts: []extract.Part{{Text: first.SkillText}}}}, nil
	}
	second, err := p.cached(ctx, aliasStart(name, "opus"))
	if err != nil {
		return Skill{}, err
	}
	return Skill{first.SkillText, markForced(first.SkillText, second.SkillText)}, nil
}

// markForced marks each place where the figure followed the variable.
func markForced(text, other string) extract.Text {
	var marked extract.Text
	at := 0
	for _, change := range compare.Diff(text, other) {
		offset := change.OldOffset
		for _, span := range compare.Words(change.Old, change.New) {
			if span.Old == ForcedConcurrency && span.New == otherConcurrency {
				marked.Parts = append(marked.Parts, extract.Part{Text: text[at:offset]}, extract.Part{Text: extract.RunTimeValue, Unread: true})
				at = offset + len(span.Old)
			}
			offset += len(span.Old)
		}
	}
	marked.Parts = append(marked.Parts, extract.Part{Text: text[at:]})
	return marked
}
