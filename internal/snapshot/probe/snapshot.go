package probe

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"

	"reverify/internal/names"
	"reverify/internal/session"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/behaviour"
)

// Snapshot returns what the build holds and does. It is an error if no session answered at all.
func (p *Prober) Snapshot(ctx context.Context) (snapshot.Snapshot, error) {
	found, err := session.Remember(p.Runner, "snapshot", func() (snapshot.Snapshot, error) {
		found, err := p.observe(ctx)
		if err == nil && len(found.Unobserved) > 0 {
			err = errPartial
		}
		return found, err
	})
	if errors.Is(err, errPartial) {
		err = nil
	}
	return found, err
}

// errPartial keeps a snapshot out of the cache, so that the next run tries again.
var errPartial = errors.New("a part was not observed")

// observe runs the standard scripts side by side. One that fails leaves only its own parts unobserved.
func (p *Prober) observe(ctx context.Context) (snapshot.Snapshot, error) {
	found := snapshot.Snapshot{OS: runtime.GOOS, Mode: p.Runner.Mode.String(), Unobserved: map[snapshot.Part]string{}}
	var mutex sync.Mutex
	note := func(part snapshot.Part, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		if err != nil {
			found.Unobserved[part] = err.Error()
		}
	}
	var running sync.WaitGroup
	var calls session.Transcript
	var callsErr error
	running.Go(func() {
		calls, callsErr = p.Runner.Cached(ctx, p.callsScript())
		err := callsErr
		note(snapshot.HookFieldsPart, cmp.Or(err, readHookInputs(calls, &found)))
		note(snapshot.HookVariablesPart, cmp.Or(err, readHookVariables(calls, &found)))
		if err == nil {
			found.SubagentModelOrder, err = p.subagentModelOrder(ctx, calls)
		}
		note(snapshot.OrderPart, err)
	})
	running.Go(func() {
		help, err := p.Runner.Cached(ctx, session.Script{Plain: true, Args: []string{"--help"}})
		if err == nil {
			found.Flags, err = readFlags(help.Stdout)
		}
		note(snapshot.FlagsPart, err)
	})
	running.Go(func() {
		facts, err := behaviour.Observe(func(script session.Script) (session.Transcript, error) {
			script.Mode = &session.Mode{Name: p.Runner.Mode.Name} // the scripts need aliases that differ
			return p.Runner.Start(ctx, script)
		})
		for fact, values := range facts {
			if values == nil {
				note(snapshot.PartOf(fact), cmp.Or(err, errors.New("its script did not run as far as that")))
				delete(facts, fact)
			}
		}
		found.Behaviours = facts
	})

	overview, overviewErr := p.Runner.Cached(ctx, overviewScript())
	// What broke off the overview explains a missing part better than its absence does.
	noteOverview := func(part snapshot.Part, err error) {
		if err != nil {
			note(part, cmp.Or(overviewErr, err))
		}
	}
	noteOverview(snapshot.ToolsPart, readTools(overview, &found))
	noteOverview(snapshot.CommandsPart, readCommands(overview, &found))
	noteOverview(snapshot.SettingsPart, readSettings(overview, &found))
	noteOverview(snapshot.AliasesPart, p.readAliases(ctx, overview, &found))
	noteOverview(snapshot.PricesPart, p.readPrices(ctx, overview, found.Aliases))
	running.Wait()
	note(snapshot.OptionalToolsPart, cmp.Or(overviewErr, callsErr))
	if found.Saw(snapshot.OptionalToolsPart) {
		readOptionalTools(overview, calls, &found)
	}

	found.Version = cmp.Or(overview.Init.Version, calls.Init.Version)
	if overview.First().Model == "" && calls.First().Model == "" {
		return found, cmp.Or(overviewErr, errNoRequest)
	}
	return found, nil
}

var errNoRequest = errors.New("the build sent no request")

// overviewScript is one session that introduces itself, speaks as each alias, and prints its settings schema.
func overviewScript() session.Script {
	steps := []session.Step{{Control: "initialize"}, {Prompt: "hello"}}
	for _, alias := range names.UsualFamilies() {
		steps = append(steps, aliasSteps(alias)...)
	}
	steps = append(steps[:len(steps)-1], // the schema goes along with the last of them
		session.Step{Prompt: "/update-config", Held: true}, session.Step{Prompt: "hello", Until: session.CallsReturn})
	// With somebody to ask, the session also gets the tools that an interactive one has for asking.
	return session.Script{Steps: steps, Args: []string{"--permission-prompt-tool", "stdio"}, Unrecorded: true}
}

func readTools(overview session.Transcript, found *snapshot.Snapshot) error {
	if overview.First().Model == "" {
		return errNoRequest
	}
	found.Tools, found.ToolDescriptions = overview.First().Tools, map[string]string{}
	for name, description := range overview.First().ToolDescriptions {
		found.ToolDescriptions[name] = timeless(description)
	}
	return nil
}

func readOptionalTools(overview, calls session.Transcript, found *snapshot.Snapshot) {
	found.OptionalInputs = map[string][]string{}
	for _, request := range slices.Concat(overview.Requests, calls.Requests) {
		for tool, inputs := range request.Inputs {
			if found.Tools[tool] == nil {
				found.OptionalInputs[tool] = inputs
			}
		}
	}
	found.OptionalTools = slices.Sorted(maps.Keys(found.OptionalInputs))
}
