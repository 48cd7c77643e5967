// Package witness asks a build whether each hook fires and each permission rule applies. A witness is a call or an
// event that the line plainly means to cover. The package chooses witnesses, and leaves all matching to the build.
//
// No witness does anything outside the scratch folder. Each word of a rule is replaced with a made-up one, in the copy
// and in its witness alike. A hook's stand-in is a program that does not exist, which the build names when it tries to
// start it. A hook of the package's own asks about every call, and only harmless calls are approved. Any other call is
// made only once a control has shown that this holds on the build.
//
// A hook case runs the user's real hooks, behind the same net.
package witness

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"reverify/internal/rehearsal"
	"reverify/internal/session"
	"reverify/internal/setup"
)

// Verdict is what the build did with a witness. It is empty for one that could not be tried.
type Verdict string

// The verdicts, in words that follow "the hook" or "the call".
const (
	Fires   Verdict = "fires"
	Silent  Verdict = "does not fire"
	Denied  Verdict = "is denied"
	Asks    Verdict = "asks"
	Through Verdict = "gets through"
	// NotOffered is for a tool that a rule has removed, or that the build never had.
	NotOffered Verdict = "is not offered"
)

// Trial is a witness and its verdict. The witness is in the user's words, which can hold a secret.
type Trial struct {
	Witness string
	Verdict Verdict
}

// Subject is what the witnesses are put to.
type Subject struct {
	Runner *session.Runner
	User   setup.Setup
	Copies func(rehearsal.Options) []*rehearsal.Copy
	// Untrusted also tries a project's allow rules in a folder that was never trusted.
	Untrusted bool
}

// Seen has an element for each of the setup's hooks and rules. Err says why a start gave no answer.
type Seen struct {
	Hooks []Hook
	Rules []Rule
	Err   error
}

// rehearser runs the starts side by side.
type rehearser struct {
	Subject
	ctx     context.Context //nolint:containedctx // it lives for one call
	running errgroup.Group
	seen    Seen
}

// Rehearse makes one start for a copy's hooks, one for its deny and ask rules, and one for its allow rules.
func Rehearse(ctx context.Context, subject Subject) Seen {
	r := &rehearser{Subject: subject, ctx: ctx}
	for _, hook := range r.User.Hooks {
		r.seen.Hooks = append(r.seen.Hooks, Hook{Hook: hook})
	}
	for _, rule := range r.User.Rules {
		r.seen.Rules = append(r.seen.Rules, Rule{Rule: rule})
	}
	r.tryHooks()
	r.tryRules()
	r.seen.Err = r.running.Wait()
	return r.seen
}

// plan is a start in the making.
type plan struct {
	copied *rehearsal.Copy
	script session.Script
	start  session.Step
	// calls has each step's witnesses, and those made inside a subagent, once each.
	calls   map[stage][]call
	mustRun map[call]bool
	// control is set if a command may be made only once a control under that script has shown that it does nothing.
	control *session.Script
	seen    session.Transcript
}

// stage is a step of the session or, with a marker, a subagent.
type stage struct {
	step   int
	marker string
}

// The steps of a start. Witnesses one folder down have their own, as a stand-in tells only in which step it fired.
const (
	skillStep = iota + 1
	mainStep
	nestedStep
)

func newPlan(from *rehearsal.Copy) *plan {
	p := &plan{copied: from, script: from.Script, calls: map[stage][]call{}, mustRun: map[call]bool{}}
	p.script.Files, p.script.Trusted, p.script.Servers = maps.Clone(p.script.Files), true, false
	p.script.Args = slices.Concat(p.script.Args, sessionFlags)
	p.start = session.Step{Control: "initialize", StandIns: map[string][]string{}}
	return p
}

// add returns those of the calls that can be made.
func (p *plan) add(at stage, calls []call, mustRun bool) []call {
	calls = slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return !c.canBeMade() })
	for _, c := range calls {
		addServer(p.start.StandIns, c.tool)
		if p.mustRun[c] = p.mustRun[c] || mustRun; !slices.Contains(p.calls[at], c) {
			p.calls[at] = append(p.calls[at], c)
		}
	}
	return calls
}

// run starts the plan, with more steps after its own, and has the readers take in what was seen.
func (r *rehearser) run(p *plan, more []session.Step, readers []func()) {
	r.running.Go(func() (err error) {
		steps := append([]session.Step{p.start, {}, {Prompt: "witness"}, {}}, more...)
		p.script.Subagents = map[string][]session.Reply{}
		isUnsafe := func(c call) bool {
			if p.control != nil && c.tool == "Bash" {
				return control(r.ctx, r.Runner, "", *p.control) != nil
			}
			return !c.isHarmless() && control(r.ctx, r.Runner, "", session.Script{}) != nil
		}
		for at, calls := range p.calls {
			p.calls[at] = slices.DeleteFunc(calls, isUnsafe)
			var scripted []session.Call
			for _, c := range p.calls[at] {
				scripted = append(scripted, c.scripted(p.mustRun[c]))
			}
			if at.marker != "" {
				p.script.Subagents[at.marker] = []session.Reply{{Calls: scripted}}
			} else {
				steps[at.step] = session.Step{Prompt: "witness", Calls: scripted}
			}
		}
		for i, step := range steps {
			if step.Prompt == "" && step.Control == "" {
				steps[i] = session.SetEnv(map[string]string{}) // which costs less than a turn
			}
		}
		p.script.Steps = steps
		if p.seen, err = r.Runner.Cached(r.ctx, p.script); err == nil {
			for _, read := range readers {
				read()
			}
		}
		return err
	})
}

func (p *plan) result(at stage, c call) session.Result {
	results := p.seen.Answers[at.step].Results
	if at.marker != "" {
		results = p.seen.Subagents[at.marker].Results
	}
	if i := slices.Index(p.calls[at], c); i >= 0 && i < len(results) {
		return results[i]
	}
	return session.Result{}
}

// own returns the file of that name, or nil unless the copy answers for it.
func (p *plan) own(name string) *rehearsal.File {
	if at := slices.IndexFunc(p.copied.Files, func(f *rehearsal.File) bool { return f.Own && f.Name == name }); at >= 0 {
		return p.copied.Files[at]
	}
	return nil
}

// agentsOf returns the agents that a call can name.
func agentsOf(c *rehearsal.Copy) []string {
	return append([]string{"general-purpose", "Explore", "Plan"}, called(c, rehearsal.Agent)...)
}

func called(c *rehearsal.Copy, part rehearsal.Part) (names []string) {
	for _, file := range c.Files {
		if file.Part == part {
			names = append(names, file.Called)
		}
	}
	return names
}
