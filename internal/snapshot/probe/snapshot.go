package probe

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"

	"reverify/internal/snapshot"
)

// Snapshot returns what the build holds and does. It is an error if no session answered at all.
func (p *Prober) Snapshot(ctx context.Context) (snapshot.Snapshot, error) {
	key := readingKey("snapshot")
	if found, isCached := load[snapshot.Snapshot](p.cache, key); isCached {
		return found, nil
	}
	found, err := p.observe(ctx)
	if err == nil && len(found.Unobserved) == 0 {
		store(p.cache, key, found)
	}
	return found, err
}

// observe runs the standard experiments side by side. One that fails leaves only its own parts unobserved.
func (p *Prober) observe(ctx context.Context) (snapshot.Snapshot, error) {
	found := snapshot.Snapshot{OS: runtime.GOOS, Unobserved: map[snapshot.Part]string{}}
	var mutex sync.Mutex
	note := func(part snapshot.Part, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		if err != nil {
			found.Unobserved[part] = err.Error()
		}
	}
	var running sync.WaitGroup
	var calls Observation
	var callsErr error
	running.Go(func() {
		calls, callsErr = p.Cached(ctx, callsStart())
		err := callsErr
		note(snapshot.HookFieldsPart, cmp.Or(err, readHookInputs(calls, &found)))
		note(snapshot.HookVariablesPart, cmp.Or(err, readHookVariables(calls, &found)))
		if err == nil {
			found.SubagentModelOrder, err = p.subagentModelOrder(ctx, calls)
		}
		note(snapshot.OrderPart, err)
	})
	running.Go(func() {
		help, err := p.Cached(ctx, Experiment{Command: []string{"--help"}})
		if err == nil {
			found.Flags, err = readFlags(help.Stdout)
		}
		note(snapshot.FlagsPart, err)
	})

	tour, tourErr := p.Cached(ctx, tourStart())
	// What broke off the tour explains a missing part better than its absence does.
	noteTour := func(part snapshot.Part, err error) {
		if err != nil {
			note(part, cmp.Or(tourErr, err))
		}
	}
	noteTour(snapshot.ToolsPart, readTools(tour, &found))
	noteTour(snapshot.CommandsPart, readCommands(tour, &found))
	noteTour(snapshot.SettingsPart, readSettings(tour, &found))
	noteTour(snapshot.AliasesPart, p.readAliases(ctx, tour, &found))
	noteTour(snapshot.PricesPart, readPrices(tour, found.Aliases))
	running.Wait()
	note(snapshot.OptionalToolsPart, cmp.Or(tourErr, callsErr))
	if found.Saw(snapshot.OptionalToolsPart) {
		found.OptionalTools = optionalTools(tour, calls)
	}

	found.Version = cmp.Or(tour.Version, calls.Version)
	if tour.Model == "" && calls.Model == "" {
		return found, cmp.Or(tourErr, errNoRequest)
	}
	return found, nil
}

var errNoRequest = errors.New("the build sent no request")

// tourStart is one session that introduces itself, speaks as each alias, and prints its settings schema.
func tourStart() Experiment {
	steps := slices.Concat(
		[]Step{{Control: "initialize"}, {Prompt: "hello"}},
		aliasSteps(usualAliases),
		[]Step{{Prompt: "/update-config"}},
	)
	// With somebody to ask, the session also gets the tools that an interactive one has for asking.
	return Experiment{Steps: steps, Args: []string{"--permission-prompt-tool", "stdio"}}
}

func readTools(tour Observation, found *snapshot.Snapshot) error {
	if tour.Model == "" {
		return errNoRequest
	}
	found.Tools, found.ToolDescriptions = tour.Tools, map[string]string{}
	for name, description := range tour.ToolDescriptions {
		found.ToolDescriptions[name] = timeless(description)
	}
	return nil
}

func optionalTools(tour, calls Observation) []string {
	var names []string
	for _, answer := range slices.Concat(tour.Answers, calls.Answers) {
		names = slices.AppendSeq(names, maps.Keys(answer.Tools))
	}
	for _, subagent := range calls.Subagents {
		names = append(names, subagent.Tools...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return tour.Tools[name] != nil })
}
