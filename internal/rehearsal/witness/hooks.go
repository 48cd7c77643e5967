package witness

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reverify/internal/rehearsal"
	"reverify/internal/session"
	"reverify/internal/setup"
)

// Hook is what came of a hook's witnesses.
type Hook struct {
	setup.Hook
	// Trial is of the whole hook, and Nested of the witness for its condition one folder down.
	Trial
	Nested Trial
	// Parts has each part of its matcher, tried apart from its condition and its type.
	Parts []Part
	// Slash is what one leading slash in its condition was taken to mean.
	Slash Slash
	// Said is the build's reason for not running a hook of its type.
	Said string
}

// Part is one alternative of a matcher. Meant is the name that its witness had.
type Part struct {
	Text, Meant string
	// IsOffered is set if the build knows a tool by that name, though it may have refused the witness's input.
	IsOffered bool
	Trial
}

// OffSwitch is the setting that turns all hooks off.
const OffSwitch = "disableAllHooks"

const ownSkill = "reverify-witness"

// event says how to raise one that is not about a tool.
type event struct {
	// field is the input that its matcher is tried on, and cases has a step that gives each value.
	field string
	cases map[string]string
	call  string
	// isQuiet is set if the build does not report its hooks' runs in time, so their silence shows little.
	isQuiet bool
}

var events = map[string]event{
	"SessionStart":        {field: "source", cases: map[string]string{"startup": "", "clear": "/clear", "compact": "/compact"}},
	"SessionEnd":          {field: "reason", cases: map[string]string{"clear": "/clear"}, isQuiet: true},
	"PreCompact":          {field: "trigger", cases: map[string]string{"manual": "/compact"}, isQuiet: true},
	"PostCompact":         {field: "trigger", cases: map[string]string{"manual": "/compact"}, isQuiet: true},
	"UserPromptExpansion": {field: "command_name", cases: map[string]string{ownSkill: "/" + ownSkill}},
	"SubagentStart":       {field: "agent_type"}, "SubagentStop": {field: "agent_type"},
	"UserPromptSubmit": {}, "Stop": {}, "MessageDisplay": {},
	"PostToolBatch": {call: "Bash"}, "TaskCreated": {call: "TaskCreate"},
	"PermissionRequest": {isQuiet: true},
}

func standIn(number int) (command string, args []string) {
	return rehearsal.HookMark(number), []string{}
}

// hookPlan is the start that tries a copy's hooks. Its rules are left out, as a denied call can miss the hooks.
type hookPlan struct {
	*plan
	copied  *rehearsal.Copy
	mask    mask
	prompts []string
	// heard has an element for each input that a listener got, and fired for each stand-in in each step.
	heard map[hearing]bool
	fired map[[2]int]bool
}

// hearing is of the call with an id, or else of a tool's name or the event's matched field.
type hearing struct{ event, matcher, of string }

// cue is a witness of a hook: a call, or a value of the event's field.
type cue struct {
	at    stage
	call  call
	value string
}

func (r *rehearser) tryHooks() {
	if len(r.User.Hooks) == 0 {
		return
	}
	m := newMask()
	for _, copied := range r.Copies(rehearsal.Options{Hook: standIn, Rule: func(list, text string) string {
		if list != "if" {
			return "Bash(no-witness)"
		}
		return m.rule(text)
	}}) {
		p, files := hookPlan{plan: newPlan(copied), copied: copied, mask: m}, ownFiles(copied)
		p.start.Listeners, p.start.StandIns["reverify"] = []session.Listener{net}, nil
		p.script.Put(session.ConfigDir+"/skills/"+ownSkill+"/SKILL.md", "---\ndescription: x\n---\nx\n")
		var readers []func()
		for i := range r.seen.Hooks {
			hook := &r.seen.Hooks[i]
			if _, isRaised := events[hook.Event]; files[hook.File] != nil && (isRaised || hook.MatchesTools()) && !areOff(copied) {
				readers = append(readers, r.planHook(&p, i, hook, files[hook.File]))
			}
		}
		var steps []session.Step
		for _, prompt := range []string{"/" + ownSkill, "/compact", "/clear"} {
			if slices.Contains(p.prompts, prompt) {
				steps = append(steps, session.Step{Prompt: prompt})
			}
		}
		r.run(p.plan, steps, readers)
	}
}

func areOff(copied *rehearsal.Copy) bool {
	return slices.ContainsFunc(copied.Files, func(f *rehearsal.File) bool { return f.JSON.Root.Get(OffSwitch).JSON() == "true" })
}

// planHook adds a hook's witnesses, and returns what reads their verdicts.
func (r *rehearser) planHook(p *hookPlan, number int, hook *Hook, file *rehearsal.File) (read func()) {
	at, name := stage{step: mainStep}, hook.Event
	switch file.Part {
	case rehearsal.Skill:
		p.add(stage{step: skillStep}, []call{{tool: "Skill", argument: file.Called}}, true)
	case rehearsal.Agent:
		p.add(at, []call{{tool: "Agent", argument: file.Called}}, true)
		at.marker, name = file.Name, strings.Replace(name, "Stop", "SubagentStop", 1)
		name = strings.Replace(name, "SubagentSubagent", "Subagent", 1)
		if !hook.MatchesTools() && name != "SubagentStop" { // it may be meant for the agent as a session's own
			return func() {}
		}
	}
	p.listen(name, "")
	p.listen(name, hook.Matcher)
	p.script.Debug = p.script.Debug || events[name].isQuiet
	if hook.Type == "mcp_tool" {
		p.start.StandIns["reverify"] = append(p.start.StandIns["reverify"], rehearsal.HookMark(number))
	}
	parts := []string{""}
	if hook.MatchesTools() || events[name].field != "" {
		parts = alternatives(hook.Matcher)
	}
	var all, deeper []cue
	byPart, areGuesses := make([][]cue, len(parts)), make([]bool, len(parts))
	for i, part := range parts {
		if hook.MatchesTools() {
			calls, isGuess := toolsMeantBy(part)
			byPart[i], areGuesses[i] = p.cuesOf(at, name, calls), isGuess
		} else {
			byPart[i] = p.raise(name, part, file)
		}
		all = append(all, byPart[i]...)
	}
	if hook.If != "" && hook.MatchesTools() {
		calls, below := r.conditionCalls(p, hook, file, all)
		all = p.cuesOf(at, name, calls)
		if at.marker == "" {
			deeper = p.cuesOf(stage{step: nestedStep}, name, below)
		}
	}
	return func() {
		p.index()
		isSure := len(parts) > 0
		for i, part := range parts {
			matched := slices.ContainsFunc(byPart[i], func(c cue) bool { return p.hears(name, hook.Matcher, c) })
			trial := p.trial(name, byPart[i], matched, !areGuesses[i] && !slices.ContainsFunc(byPart[i], func(c cue) bool { return !p.hears(name, "", c) }))
			hook.Parts, isSure = append(hook.Parts, Part{Text: part, Trial: trial}), isSure && trial.Verdict != ""
			if len(byPart[i]) > 0 {
				first := byPart[i][0]
				result := p.result(first.at, first.call)
				hook.Parts[i].Meant, hook.Parts[i].IsOffered = cmp.Or(first.value, first.call.tool), result.Returned && !isNotOffered(result)
			}
		}
		inNested := p.fired[[2]int{number, nestedStep}]
		fired := p.fired[[2]int{number, -1}] || inNested
		matches := slices.ContainsFunc(hook.Parts, func(part Part) bool { return part.Verdict == Fires })
		isSure = (isSure || matches) && (!events[name].isQuiet || !matches || hook.If != "" && !hook.MatchesTools() ||
			hook.Type != "command" && !hook.MatchesTools())
		if file.Part == rehearsal.Skill && p.result(stage{step: skillStep}, call{tool: "Skill", argument: file.Called}).IsError {
			isSure = false
		}
		hook.Trial, hook.Nested = p.trial(name, all, fired, isSure), p.trial(name, deeper, inNested && deeper != nil, true)
		for _, run := range p.seen.Hooks {
			if run.Event == name && hook.Type != "command" && strings.Contains(run.Output, hook.Type) && run.Outcome != "success" {
				hook.Said = run.Output
			}
		}
	}
}

func (p *hookPlan) listen(name, matcher string) {
	if listener := (session.Listener{Event: name, Matcher: matcher}); !slices.Contains(p.start.Listeners, listener) {
		p.start.Listeners = append(p.start.Listeners, listener)
	}
}

// cuesOf adds calls in the form that raises a tool's event.
func (p *hookPlan) cuesOf(at stage, name string, calls []call) (cues []cue) {
	calls = slices.Clone(calls)
	for i, c := range calls {
		if name == "PostToolUse" && c.tool == "Bash" {
			calls[i].argument += " || true"
		} else if below, isInside := strings.CutPrefix(c.argument, session.Home+"/"); name == "PostToolUse" && c.tool == "Read" && isInside {
			p.script.Put(below, " ")
		}
	}
	p.add(at, calls, strings.HasPrefix(name, "Post"))
	for _, c := range calls {
		cues = append(cues, cue{at: at, call: c})
	}
	return cues
}

// raise adds what raises an event that is not about a tool, for a part of a matcher.
func (p *hookPlan) raise(name, part string, file *rehearsal.File) (cues []cue) {
	e, main := events[name], stage{step: mainStep}
	if e.call != "" {
		p.add(main, []call{usualCall(e.call)}, true)
	}
	values := slices.Sorted(maps.Keys(e.cases))
	switch {
	case e.field == "":
		return []cue{{}}
	case file.Part == rehearsal.Agent:
		values = []string{file.Called}
	case e.field == "agent_type":
		values = agentsOf(p.copied)
	}
	meant := meantBy(cmp.Or(part, "."), values)
	if meant == nil { // a plugin's agent, named without the plugin
		meant = slices.DeleteFunc(values, func(value string) bool { return !strings.HasSuffix(value, ":"+part) })
	}
	if slices.Contains(meant, "startup") && file.Part != rehearsal.Skill {
		meant = []string{"startup"}
	}
	for _, value := range meant[:min(len(meant), 1)] {
		if p.prompts = append(p.prompts, e.cases[value]); e.field == "agent_type" {
			p.add(main, []call{{tool: "Agent", argument: value}}, true)
		}
		cues = append(cues, cue{value: value})
	}
	return cues
}

// conditionCalls returns what a condition means, as calls to its own tool and to those of the matcher that take the same.
func (r *rehearser) conditionCalls(p *hookPlan, hook *Hook, file *rehearsal.File, matched []cue) (calls, below []call) {
	tool, pattern := split(p.mask.rule(hook.If))
	_, written := split(hook.If)
	anchor := workDir
	if slash, from := r.slashOf(written, file); slash == FromTheRoot {
		hook.Slash, anchor = slash, from
	}
	kind := tools[tool].kind
	if kind != 0 || strings.HasPrefix(tool, "mcp") || tool != strings.ToLower(tool) && wholeName().MatchString(tool) {
		calls = witnessesOf(tool, pattern, anchor, agentsOf(p.copied))
	}
	for _, c := range matched {
		switch own := tools[c.call.tool].kind; {
		case c.call.tool == tool:
		case kind == 0 && !strings.Contains(hook.If, "(") && own == takesCommand && strings.Contains(tool, "zq"): // it names no tool
			calls = append(calls, covered(c.call.tool, tool, anchor)...)
		case kind == own || kind == 0 && own != 0:
			calls = append(calls, covered(c.call.tool, pattern, anchor)...)
		case calls != nil || kind == 0:
			calls = append(calls, c.call)
		}
	}
	return calls, nested(calls, pattern)
}

// index reads the transcript once. Step -1 stands for any but the nested one.
func (p *hookPlan) index() {
	if p.heard != nil {
		return
	}
	p.heard, p.fired = map[hearing]bool{}, map[[2]int]bool{}
	for _, h := range p.seen.Heard {
		p.heard[hearing{h.Event, h.Matcher, cmp.Or(h.Text("tool_use_id"), h.Text("tool_name"), h.Text(events[h.Event].field))}] = true
	}
	note := func(step int, text string) {
		if number, ok := rehearsal.HookNumber(text); ok && step == nestedStep {
			p.fired[[2]int{number, step}] = true
		} else if ok {
			p.fired[[2]int{number, -1}] = true
		}
	}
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
	if c.value == "startup" { // which comes before any listener, so the stand-in alone tells
		return matcher == "" || matcher == "*" || strings.Contains(matcher, c.value)
	}
	id := p.result(c.at, c.call).ID
	return id != "" && p.heard[hearing{name, matcher, id}] || p.heard[hearing{name, matcher, cmp.Or(c.value, c.call.tool)}]
}

// trial gives no verdict on silence unless it is sure, and the event was raised for the first witness.
func (p *hookPlan) trial(name string, cues []cue, fired, isSure bool) (trial Trial) {
	if len(cues) > 0 {
		trial.Witness = strings.TrimSpace(name + " " + cues[0].value)
		if cues[0].call.tool != "" {
			trial.Witness = cues[0].call.shown(p.mask)
		}
	}
	if fired {
		trial.Verdict = Fires
	} else if isSure && len(cues) > 0 && p.hears(name, "", cues[0]) {
		trial.Verdict = Silent
	}
	return trial
}
