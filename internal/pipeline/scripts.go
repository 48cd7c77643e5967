package pipeline

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"reverify/internal/check/scripts"
	"reverify/internal/docs"
	"reverify/internal/rehearsal"
	"reverify/internal/rehearsal/replay"
	"reverify/internal/setup"
	"reverify/internal/state/lastrun"
)

// scriptsOutcome reads the setup's code, and replays its calls of claude.
func (in *inputs) scriptsOutcome() outcome {
	known := scripts.Known{Build: in.observed(), Documents: func(name string, role setup.Role) bool {
		_, isDocumented := in.docsIndex().Entry(name, docs.Role(role))
		return isDocumented
	}}
	results := scripts.Check(in.setup(), known)
	replayed, seen := scripts.Calls(in.replays(), in.accepted.Rehearsal)
	return outcome{results: append(results, replayed...), record: func(done *lastrun.Run) { done.Update.Rehearsal.Add(seen) }}
}

// maxReplays bounds the starts that a setup's scripts can cause. Calls with the same flags share one.
const maxReplays = 8

func (in *inputs) replays() []replay.Replay {
	var replays []replay.Replay
	for _, call := range in.setup().Calls {
		if call.Headless {
			replays = append(replays, replay.New(call))
		}
	}
	var running sync.WaitGroup
	started := map[string]bool{}
	for i := range replays {
		r, build := &replays[i], in.build()
		switch flags := strings.Join(r.Args(), " "); {
		case build.prober == nil:
			r.Err = errors.New("the build was not run")
		case len(started) == maxReplays && !started[flags]:
			r.Err = fmt.Errorf("only the first %d sets of flags are replayed", maxReplays)
		default:
			started[flags] = true
			script := r.Script(in.copies(rehearsal.Options{})[0].Script)
			running.Go(func() { r.Read(build.prober.Runner.Cached(in.ctx, script)) })
		}
	}
	running.Wait()
	return replays
}
