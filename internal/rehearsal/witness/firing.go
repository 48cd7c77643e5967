package witness

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/rehearsal"
	"reverify/internal/session"
)

// hearing is of the call with an id, or else of a tool's name or the event's matched field.
type hearing struct{ event, matcher, of string }

// firing is of a hook's stand-in, in the step of the witnesses one folder down or in any other.
type firing struct {
	mark     string
	isNested bool
}

// read gives a hook its verdicts. A listener with no matcher tells that the event was raised, one with the hook's
// matcher that this matched, and the stand-in that all of the hook did.
func (p *hookPlan) read(w hookWitnesses) {
	firedBelow := p.fired[firing{w.mark, true}]
	fired, isPlain := firedBelow || p.fired[firing{w.mark, false}], w.Type == "command" && w.If == ""
	matches, allTried := false, true
	for _, part := range w.parts {
		matched := slices.ContainsFunc(part.cues, func(c cue) bool {
			if c.value == startup && w.Matcher != "" {
				return fired || !isPlain
			}
			return p.hears(w.event, w.Matcher, c)
		})
		allRaised := !slices.ContainsFunc(part.cues, func(c cue) bool { return !p.hears(w.event, "", c) })
		seen := Part{Text: part.text, Trial: p.trial(w.event, part.cues, matched, allRaised && !part.areGuesses)}
		if len(part.cues) > 0 {
			first := part.cues[0]
			result := p.result(first.at, first.call)
			seen.Meant, seen.IsOffered = cmp.Or(first.value, first.call.tool), result.Returned && !isNotOffered(result)
		}
		w.Parts, matches, allTried = append(w.Parts, seen), matches || matched, allTried && seen.Verdict != ""
	}
	mayBeUnreported := events[w.event].isQuiet && matches && (isPlain || w.MatchesTools() && w.If == "")
	isSure := (allTried || matches) && !mayBeUnreported && !p.result(stage{step: skillStep}, w.skill).IsError
	w.Trial, w.Nested = p.trial(w.event, w.whole, fired, isSure), p.trial(w.event, w.below, firedBelow && w.below != nil, true)
	for _, run := range p.seen.Hooks {
		if run.Event == w.event && w.Type != "command" && strings.Contains(run.Output, w.Type) && run.Outcome != "success" {
			w.Said = run.Output
		}
	}
}

// index reads the transcript once.
func (p *hookPlan) index() {
	p.heard, p.fired = map[hearing]bool{}, map[firing]bool{}
	for _, h := range p.seen.Heard {
		p.heard[hearing{h.Event, h.Matcher, cmp.Or(h.Text("tool_use_id"), h.Text("tool_name"), h.Text(events[h.Event].field))}] = true
	}
	note := func(step int, text string) { p.fired[firing{rehearsal.HookMarkIn(text), step == nestedStep}] = true }
	for _, run := range p.seen.Hooks {
		note(run.Step, run.Output)
	}
	for _, request := range p.seen.Requests {
		_, marked, _ := strings.Cut(request.Context, strings.TrimSuffix(session.Marker(""), ">"))
		note(request.Step, request.Subagent+marked)
	}
	for _, post := range p.seen.Posts {
		note(post.Step, post.Path)
	}
	for _, e := range p.seen.EventsOf("control_request") {
		note(e.Step, string(e.Raw)) // a call to a stand-in server
	}
	for line := range strings.Lines(p.seen.Debug) {
		if strings.Contains(line, "] completed with status") {
			note(0, line)
		}
	}
}

// hears reports whether the build called a listener with that matcher for a witness.
func (p *hookPlan) hears(name, matcher string, c cue) bool {
	id := p.result(c.at, c.call).ID
	return c.value == startup || id != "" && p.heard[hearing{name, matcher, id}] || p.heard[hearing{name, matcher, cmp.Or(c.value, c.call.tool)}]
}

// trial gives no verdict on silence unless it is sure, and the event was raised for the first witness.
func (p *hookPlan) trial(name string, cues []cue, fired, isSure bool) (trial Trial) {
	if len(cues) > 0 {
		trial.Witness = strings.TrimSpace(name + " " + cues[0].value)
		if cues[0].call.tool != "" {
			trial.Witness = cues[0].call.shown(p.copied.Words)
		}
	}
	if fired {
		trial.Verdict = Fires
	} else if isSure && len(cues) > 0 && p.hears(name, "", cues[0]) {
		trial.Verdict = Silent
	}
	return trial
}
