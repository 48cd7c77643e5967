package witness

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"reverify/internal/rehearsal"
	"reverify/internal/secret"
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

const (
	ownSkill = "reverify-witness"
	// startup comes before any listener is registered.
	startup = "startup"
)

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
	"SessionStart":        {field: "source", cases: map[string]string{startup: "", "clear": "/clear", "compact": "/compact"}},
	"SessionEnd":          {field: "reason", cases: map[string]string{"clear": "/clear"}, isQuiet: true},
	"PreCompact":          {field: "trigger", cases: map[string]string{"manual": "/compact"}, isQuiet: true},
	"PostCompact":         {field: "trigger", cases: map[string]string{"manual": "/compact"}, isQuiet: true},
	"UserPromptExpansion": {field: "command_name"},
	"SubagentStart":       {field: "agent_type"}, "SubagentStop": {field: "agent_type"},
	"UserPromptSubmit": {}, "Stop": {}, "MessageDisplay": {},
	"PostToolBatch": {call: "Bash"}, "TaskCreated": {call: "TaskCreate"},
	"PermissionRequest": {isQuiet: true},
}

// hookPlan is the start that tries a copy's hooks.
type hookPlan struct {
	*plan
	prompts []string
	// heard has an element for each input that a listener got, and fired for each stand-in that fired.
	heard map[hearing]bool
	fired map[firing]bool
}

// hookWitnesses are one hook's.
type hookWitnesses struct {
	*Hook
	mark string
	// event is the one that is raised for it, which for an agent's Stop is SubagentStop.
	event string
	parts []partWitnesses
	// whole is for the hook with its condition, and below the same one folder down.
	whole, below []cue
	// skill is the call that registers it, if a skill has it.
	skill call
}

type partWitnesses struct {
	text       string
	cues       []cue
	areGuesses bool
}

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
	for _, copied := range r.Copies(rehearsal.Options{StandIns: true, NoRules: true}) {
		p := hookPlan{plan: newPlan(copied)}
		p.start.Listeners, p.start.StandIns["reverify"] = []session.Listener{net}, nil
		p.script.Put(session.ConfigDir+"/skills/"+ownSkill+"/SKILL.md", "---\ndescription: x\n---\nx\n")
		var readers []func()
		for i := range r.seen.Hooks {
			hook := &r.seen.Hooks[i]
			if file := p.own(hook.File); canBeRaised(hook, file) && !areOff(copied) {
				witnesses := r.planHook(&p, hookWitnesses{Hook: hook, mark: rehearsal.HookMark(i), event: hook.Event}, file)
				readers = append(readers, func() { p.read(witnesses) })
			}
		}
		var steps []session.Step
		for _, prompt := range slices.Compact(slices.SortedFunc(slices.Values(p.prompts), clearLast)) {
			steps = append(steps, session.Step{Prompt: prompt})
		}
		if readers != nil {
			r.run(p.plan, steps, slices.Insert(readers, 0, p.index))
		}
	}
}

// canBeRaised leaves out a forked skill, a matcher with a secret, and the events that an agent has only as a session's own.
func canBeRaised(hook *Hook, file *rehearsal.File) bool {
	_, isKnown := events[hook.Event]
	if file != nil && file.Part == rehearsal.Agent {
		isKnown = strings.HasSuffix(hook.Event, "Stop")
	}
	return file != nil && (isKnown || hook.MatchesTools()) && file.Asks.Value("context") == "" &&
		secret.Line(hook.Matcher) == hook.Matcher
}

// clearLast orders commands so that /compact has something to compact.
func clearLast(a, b string) int {
	last := []string{"/compact", "/clear"}
	return cmp.Or(slices.Index(last, a)-slices.Index(last, b), cmp.Compare(a, b))
}

func areOff(copied *rehearsal.Copy) bool {
	return slices.ContainsFunc(copied.Files, func(f *rehearsal.File) bool { return f.JSON.Root.Get(OffSwitch).JSON() == "true" })
}

// planHook adds a hook's witnesses to the start.
func (r *rehearser) planHook(p *hookPlan, w hookWitnesses, file *rehearsal.File) hookWitnesses {
	at := stage{step: mainStep}
	switch file.Part {
	case rehearsal.Skill:
		w.skill = call{tool: "Skill", argument: file.Called}
		p.add(stage{step: skillStep}, []call{w.skill}, true)
	case rehearsal.Agent:
		p.add(at, []call{{tool: "Agent", argument: file.Called}}, true)
		if at.marker = file.Name; w.event == "Stop" {
			w.event = "SubagentStop"
		}
	}
	p.listen(w.event, "")
	p.listen(w.event, w.Matcher)
	p.script.Debug = p.script.Debug || events[w.event].isQuiet
	if w.Type == "mcp_tool" {
		addServer(p.start.StandIns, "mcp__reverify__"+w.mark)
	}
	parts := []string{""}
	if w.MatchesTools() || events[w.event].field != "" {
		parts = alternatives(w.Matcher)
	}
	for _, text := range parts {
		part := partWitnesses{text: text}
		if w.MatchesTools() {
			calls, areGuesses := toolsMeantBy(text)
			part.cues, part.areGuesses = p.cuesOf(at, w.event, r.onRealServers(file, calls)), areGuesses
		} else {
			part.cues = p.raise(w.event, text, file)
		}
		w.parts, w.whole = append(w.parts, part), append(w.whole, part.cues...)
	}
	if w.If != "" && w.MatchesTools() {
		calls, below := r.conditionCalls(p, w.Hook, file, w.whole)
		if w.whole = p.cuesOf(at, w.event, calls); at.marker == "" {
			w.below = p.cuesOf(stage{step: nestedStep}, w.event, below)
		}
	}
	return w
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
func (p *hookPlan) raise(name, part string, file *rehearsal.File) []cue {
	e, main := events[name], stage{step: mainStep}
	if e.call != "" {
		p.add(main, []call{usualCall(e.call)}, true)
	}
	values, isAgent := slices.Sorted(maps.Keys(e.cases)), e.field == "agent_type"
	switch {
	case e.field == "":
		return []cue{{}}
	case file.Part == rehearsal.Agent:
		values = []string{file.Called}
	case isAgent:
		values = agentsOf(p.copied)
	case e.cases == nil:
		values = append([]string{ownSkill}, called(p.copied, rehearsal.Skill)...)
	}
	meant := meantBy(cmp.Or(part, "."), values)
	for _, f := range p.copied.Files { // an agent that is named by its file, or without its plugin
		if isAgent && f.Part == rehearsal.Agent && (path.Base(f.Path) == part+".md" || strings.HasSuffix(f.Called, ":"+part)) {
			meant = append(meant, f.Called)
		}
	}
	if _, isTool := tools[part]; meant == nil && isTool {
		meant = values
	} else if meant == nil {
		return nil
	}
	value := meant[0]
	switch {
	case isAgent:
		p.add(main, []call{{tool: "Agent", argument: value}}, true)
	case slices.Contains(meant, startup) && file.Part != rehearsal.Skill:
		value = startup
	case value != startup:
		p.prompts = append(p.prompts, cmp.Or(e.cases[value], "/"+value))
	}
	return []cue{{value: value}}
}

// conditionCalls returns what a condition means, as calls to its own tool and to those of the matcher that take the same.
func (r *rehearser) conditionCalls(p *hookPlan, hook *Hook, file *rehearsal.File, matched []cue) (calls, below []call) {
	tool, pattern := split(p.copied.Words.Rule(hook.If))
	_, written := split(hook.If)
	anchor := workDir
	if slash, from := slashOf(written, file); slash == FromTheRoot {
		hook.Slash, anchor = slash, from
	}
	kind := tools[tool].kind
	if kind != 0 || strings.HasPrefix(tool, "mcp") || tool != strings.ToLower(tool) && wholeName().MatchString(tool) {
		calls = r.onRealServers(file, witnessesOf(tool, pattern, anchor, agentsOf(p.copied)))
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
