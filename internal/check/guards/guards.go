// Package guards judges the user's hooks and permission rules by what the build did with their witnesses.
package guards

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/secret"
	"reverify/internal/setup"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Known is what helps to judge where a witness could not be made.
type Known struct {
	// Tools has those that the build offers with no settings.
	Tools []string
	// Doubt is DoubtAbout, with the build and the docs.
	Doubt func(tool string) reports.Status
	// EventEntry returns the docs' entry for an event, or nothing.
	EventEntry func(event string) string
	// DidNotLoad reports whether the build skips a line or its file, which another check tells.
	DidNotLoad func(file string, line int) bool
	// InCI has the lines that start the build in a folder which nobody has trusted.
	InCI []reports.Place
	// Accepted has the verdicts of the baseline, and IsUpgrade says that they are another build's.
	Accepted  baseline.Rehearsal
	IsUpgrade bool
}

type judge struct {
	Known
	check.Causes
	record baseline.Rehearsal
	// alike counts the lines of a file that read the same once their secrets are blanked.
	alike map[[2]string]int
}

// Check returns the results, and the verdicts for the next baseline.
func Check(seen witness.Seen, known Known) ([]reports.Result, baseline.Rehearsal) {
	j := &judge{Known: known, alike: map[[2]string]int{}}
	hooks, rules := tally{}, tally{}
	for _, hook := range seen.Hooks {
		hooks.add(j.hook(hook), hook.File, hook.Line)
	}
	for _, rule := range seen.Rules {
		rules.add(j.rule(rule), rule.File, rule.Line)
	}
	results := j.Results()
	if seen.Err != nil {
		results = append(results, reports.Result{
			ID: "witnesses", Status: reports.Unknown, Message: "some hooks or rules were not tried: " + seen.Err.Error(),
			Next: "run again; if it stays, check that this build starts here",
		})
	}
	return slices.Concat(results, hooks.results("hook", "fired", " (with stand-ins for the commands)"),
		rules.results("rule", "applied", "")), j.record
}

// tally has lines by their status: Pass, Skipped for not tried, or a finding.
type tally map[reports.Status][]reports.Place

func (t tally) add(status reports.Status, file string, line int) {
	t[status] = append(t[status], reports.Place{File: file, Line: line})
}

// results is a pass only if every line was seen to work.
func (t tally) results(noun, works, remark string) []reports.Result {
	if len(t) == 0 {
		return nil
	}
	passed, broken, untried := len(t[reports.Pass]), len(t[reports.Fail])+len(t[reports.Review]), len(t[reports.Skipped])
	status, message := reports.Pass, fmt.Sprintf("%s: %d %s", plural.Count(passed+broken+untried, noun), passed, works)
	if broken > 0 {
		status, message = reports.Skipped, fmt.Sprintf("%s, %d did not", message, broken)
	}
	if untried > 0 {
		status, message = reports.Skipped, fmt.Sprintf("%s, %d not tried", message, untried)
	}
	return []reports.Result{{
		ID: noun + " witnesses", Status: status, Message: message + remark, Noted: true, Places: check.Distinct(t[reports.Skipped]),
	}}
}

// line is a hook or a rule. Its key names it in the baseline, and its title in a message.
type line struct {
	check, key, title, file string
	number                  int
}

// numbered tells apart by their order the lines that have one key.
func (j *judge) numbered(l line) line {
	same := [2]string{l.file, l.key}
	if j.alike[same]++; j.alike[same] > 1 {
		l.key += fmt.Sprint(" #", j.alike[same])
	}
	return l
}

// withoutSecrets leaves out a witness's words, if its rule has some that cannot be quoted.
func withoutSecrets(rule string, trials ...*witness.Trial) {
	for _, trial := range trials {
		if tool, _, hasWords := strings.Cut(trial.Witness, " `"); hasWords && strings.Contains(setup.QuotableRule(rule), "…") {
			trial.Witness = "the " + tool + " call that it names"
		}
	}
}

// keep records a verdict, or carries the accepted one over if there is none, and returns the accepted one.
func (j *judge) keep(l line, suffix string, verdict witness.Verdict) (before string) {
	before = j.Accepted.Verdict(l.check, l.file, l.key+suffix)
	j.record.Saw(l.check, l.file)
	if kept := cmp.Or(string(verdict), before); kept != "" {
		j.record.Record(l.check, l.file, l.key+suffix, kept)
	}
	return before
}

// compare keeps a verdict, and reports it if another build gave a different one.
func (j *judge) compare(l line, suffix string, trial witness.Trial, next string) {
	before, now := j.keep(l, suffix, trial.Verdict), string(trial.Verdict)
	if j.IsUpgrade && before != "" && now != "" && before != now {
		c := j.At(l.file, l.number, "moved "+l.key+suffix, "this build treats %s differently, for %s", l.title, secret.Line(trial.Witness))
		c.Want, c.Got = reports.Scalar(before), reports.Scalar(now)
		c.Quoting("witness", outcome(trial)).Changed(next)
	}
}

const anyDepth = "begin the path with `**/` to cover every depth, or accept the run if the top folder is all that you mean"

// outcome puts a trial in words, or returns nothing if it has no verdict.
func outcome(trial witness.Trial) string {
	switch trial.Verdict {
	case "":
		return ""
	case witness.Fires, witness.Silent:
		return fmt.Sprintf("the hook %s for %s", trial.Verdict, secret.Line(trial.Witness))
	}
	return secret.Line(trial.Witness) + " " + string(trial.Verdict)
}

var closingMarks = lazy.Regexp(`[ :*)]+$`)

// mend offers to rewrite a rule or a condition, unless it is escaped in its file, and returns that as the next step.
// Of one that holds a secret, only the end can be rewritten.
func mend(c *check.Cause, old, mended string, loosens bool) (next string) {
	switch end := closingMarks().FindString(old); {
	case setup.QuotableRule(mended) == mended:
		next = "write `" + mended + "`"
	case strings.HasPrefix(mended, strings.TrimSuffix(old, end)):
		old, mended = end, mended[len(old)-len(end):]
		next = "end the rule with `" + mended + "`, not `" + old + "`"
	}
	if next != "" && !strings.ContainsAny(old, `"\`) {
		c.Replacing(old, mended, next, loosens)
	}
	return next
}

// UntrustedStarts returns the lines of workflows that start the build and leave its permissions to the project.
func UntrustedStarts(user setup.Setup) (places []reports.Place) {
	setsPermissions := func(flag setup.CallFlag) bool {
		name := strings.ToLower(flag.Name)
		return strings.Contains(name, "permission") || strings.HasPrefix(name, "--allowed") || name == "--settings"
	}
	for _, call := range user.Calls {
		if file, _ := user.FileNamed(call.File); file.Kind == setup.WorkflowKind && call.Headless && !call.Partial &&
			!slices.ContainsFunc(call.Flags, setsPermissions) {
			places = append(places, reports.Place{File: call.File, Line: call.Line})
		}
	}
	return places
}
