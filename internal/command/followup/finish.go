package followup

import (
	"context"
	"fmt"
	"slices"

	"reverify/internal/base/plural"
	"reverify/internal/pipeline"
	"reverify/internal/state/lastrun"
	"reverify/internal/state/round"
	"reverify/internal/stepname"
)

// Recheck does the run that the user was shown once more, with every step, and keeps it.
// news says what it has that they have not seen. Without any, it counts as shown too.
func (p Project) Recheck(ctx context.Context, options pipeline.Options, downgrade bool) (run lastrun.Run, news string, err error) {
	var shown lastrun.Run
	err = p.Store.Locked(ctx, func() (err error) {
		shown, _, err = p.acceptable(downgrade)
		return err
	})
	if err != nil {
		return run, "", err
	}
	if run, err = p.Review(ctx, options.Again(shown)); err != nil {
		return run, "", err
	}
	news = newsIn(run, shown)
	return run, news, p.keep(ctx, &run, news == "")
}

func newsIn(run, shown lastrun.Run) string {
	switch unseen := round.Unseen(run.Report.Results, shown.Report.Results); {
	case run.Report.Version != shown.Report.Version:
		return fmt.Sprintf("you were shown %s, and the build is now %s.\n", shown.Report.Version, run.Report.Version)
	case len(unseen) > 0:
		return "you had not been shown " + plural.Count(len(unseen), "finding") + ":\n" + List(unseen)
	case len(run.Report.Notes) > len(shown.Report.Notes):
		return "there are release notes that you had not been shown.\n"
	}
	return ""
}

// Stamp writes the version lines for a run that Recheck found no news in, unless accepting it would leave something
// open. The run that is kept then has those lines as they are now.
func (p Project) Stamp(ctx context.Context, options pipeline.Options, run lastrun.Run) (Stamping, error) {
	onceAccepted := run
	onceAccepted.Accepted = true
	if len(p.Config.Versions) == 0 || run.Report.Version == "" {
		return Stamping{}, nil
	}
	var stamping Stamping
	err := p.Store.Locked(ctx, func() (err error) {
		if stamping, err = p.Stamping(onceAccepted, options.Date); err != nil || stamping.Refusal != "" {
			return err
		}
		return stamping.Save()
	})
	if err != nil || stamping.Refusal != "" {
		return stamping, err
	}
	run.Report.Results = append(slices.DeleteFunc(slices.Clone(run.Report.Results), isOf(stepname.Versions)),
		pipeline.CheckVersionLines(ctx, options, run.Report.Version)...)
	return stamping, p.keep(ctx, &run, true)
}
