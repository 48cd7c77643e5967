package bundled

import (
	"context"
	"slices"
	"strings"

	"reverify/internal/session"
	"reverify/internal/snapshot/probe"
)

// Steady returns the lines of each skill that are the same in two sessions, and so without such as a scratch path.
// A skill that runs in a subagent puts no text into the session, and is left out.
func Steady(ctx context.Context, prober *probe.Prober, skills []string) (map[string]string, error) {
	first, err := sent(ctx, prober, skills)
	if err != nil {
		return nil, err
	}
	backwards := slices.Clone(skills)
	slices.Reverse(backwards) // the same script again would come from the cache
	second, err := sent(ctx, prober, backwards)
	if err != nil {
		return nil, err
	}
	for skill, text := range first {
		again := slices.Sorted(strings.Lines(second[skill]))
		first[skill] = strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
			_, isSteady := slices.BinarySearch(again, line)
			return !isSteady
		}), "")
	}
	return first, nil
}

func sent(ctx context.Context, prober *probe.Prober, skills []string) (map[string]string, error) {
	var steps []session.Step
	for _, skill := range skills {
		steps = append(steps, session.Step{Prompt: "/" + skill})
	}
	seen, err := prober.Runner.Cached(ctx, session.Script{Steps: steps})
	texts := map[string]string{}
	for i, answer := range seen.Answers {
		if answer.SkillText() != "" {
			texts[skills[i]] = strings.ReplaceAll(answer.SkillText(), session.Home, "~")
		}
	}
	return texts, err
}
