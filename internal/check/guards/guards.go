// Package guards judges the user's hooks and permission rules by what the build did with their witnesses.
package guards

import (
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
	// Doubt returns Fail for a tool that the build surely lacks, Review for one that nothing lists, and else nothing.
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
	results []reports.Result
	record  baseline.Rehearsal
	// alike counts the lines of a file that read the same once their secrets are blanked.
	alike map[[2]string]int
}

// Check returns the results, and the verdicts for the next baseline.
func Check(seen witness.Seen, known Known) ([]reports.Result, baseline.Rehearsal) {
	j := &judge{Known: known, alike: map[[2]string]int{}}
	hooks, rules := tally{noun: "hook", works: "fired"}, tally{noun: "rule", works: "applied"}
	for _, hook := range seen.Hooks {
		hooks.add(j.hook(hook), hook.File, hook.Line)
	}
	for _, rule := range seen.Rules {
		rules.add(j.rule(rule), rule.File, rule.Line)
	}
	if seen.Err != nil {
		j.results = append(j.results, reports.Result{
			ID: "witnesses", Status: reports.Unknown, Message: "some hooks or rules were not tried: " + seen.Err.Error(),
			Next: "run again; if it stays, check that this build starts here",
		})
	}
	return slices.Concat(j.results, hooks.results(), rules.results()), j.record
}

// tally counts lines by their status: Pass, Skipped for not tried, or a finding.
type tally struct {
	noun, works    string
	passed, broken int
	untried        []reports.Place
}

func (t *tally) add(status reports.Status, file string, line int) {
	switch status {
	case reports.Pass:
		t.passed++
	case reports.Skipped:
		t.untried = append(t.untried, reports.Place{File: file, Line: line})
	default:
		t.broken++
	}
}

// results is a pass only if every line was seen to work.
func (t tally) results() []reports.Result {
	all := t.passed + t.broken + len(t.untried)
	if all == 0 {
		return nil
	}
	result := reports.Result{ID: t.noun + " witnesses", Status: reports.Pass, Noted: true, Places: check.Distinct(t.untried)}
	result.Message = fmt.Sprintf("%s: %d %s", plural.Count(all, t.noun), t.passed, t.works)
	if t.broken > 0 {
		result.Message += fmt.Sprintf(", %d did not", t.broken)
	}
	if len(t.untried) > 0 {
		result.Message += fmt.Sprintf(", %d not tried", len(t.untried))
	}
	if t.noun == "hook" {
		result.Message += " (with stand-ins for the commands)"
	}
	if t.passed < all {
		result.Status = reports.Skipped
	}
	return []reports.Result{result}
}

// report adds a result, or its places and edits to the one with its id: one cause is one result.
func (j *judge) report(r reports.Result) reports.Status {
	r.Standing = r.Status == reports.Review && !r.UntilAccepted
	r.UntilAccepted = r.Status == reports.Review
	at := slices.IndexFunc(j.results, func(other reports.Result) bool { return other.ID == r.ID })
	if at < 0 {
		j.results = append(j.results, r)
		return r.Status
	}
	first := &j.results[at]
	first.Places = check.Distinct(append(first.Places, r.Places...))
	if first.Fix != nil && r.Fix != nil && !slices.Contains(first.Fix.Edits, r.Fix.Edits[0]) {
		first.Fix.Edits = append(first.Fix.Edits, r.Fix.Edits...)
		first.Next = first.Fix.Summary + ", and mend the other lines alike"
	}
	return r.Status
}

// line is a hook or a rule. Its key names it in the baseline, and its title in a message.
type line struct {
	check, key, title string
	place             reports.Place
}

// lineOf tells apart by their order the lines that have one key.
func (j *judge) lineOf(check, key, title string, place reports.Place) line {
	same := [2]string{place.File, key}
	if j.alike[same]++; j.alike[same] > 1 {
		key += fmt.Sprint(" #", j.alike[same])
	}
	return line{check, key, title, place}
}

// withoutSecrets leaves out a witness's words, if its rule has some that cannot be quoted.
func withoutSecrets(rule string, trials ...*witness.Trial) {
	for _, trial := range trials {
		if tool, _, hasWords := strings.Cut(trial.Witness, " `"); hasWords && strings.Contains(setup.QuotableRule(rule), "…") {
			trial.Witness = "the " + tool + " call that it names"
		}
	}
}

// keep records a verdict, and returns the accepted one if another build gave a different one.
func (j *judge) keep(l line, suffix string, trial witness.Trial) (before string) {
	before = j.Accepted.Verdict(l.check, l.place.File, l.key+suffix)
	if j.record.Saw(l.check, l.place.File); trial.Verdict != "" {
		j.record.Record(l.check, l.place.File, l.key+suffix, string(trial.Verdict))
	} else if before != "" {
		j.record.Record(l.check, l.place.File, l.key+suffix, before)
	}
	if !j.IsUpgrade || trial.Verdict == "" || before == string(trial.Verdict) {
		return ""
	}
	return before
}

// compare keeps a verdict, and reports it if it has moved.
func (j *judge) compare(l line, suffix string, trial witness.Trial, next string) {
	if before := j.keep(l, suffix, trial); before != "" {
		j.report(reports.Result{
			ID: "moved " + l.key + suffix, Status: reports.Review, UntilAccepted: true, Places: []reports.Place{l.place},
			Message: fmt.Sprintf("this build treats %s differently, for %s", l.title, secret.Line(trial.Witness)),
			Want:    reports.Scalar(before), Got: reports.Scalar(string(trial.Verdict)), Evidence: evidence(trial), Next: next,
		})
	}
}

const anyDepth = "begin the path with `**/` to cover every depth, or accept the run if the top folder is all that you mean"

func evidence(trial witness.Trial, said ...string) []reports.Evidence {
	var all []reports.Evidence
	if trial.Verdict == witness.Fires || trial.Verdict == witness.Silent {
		all = append(all, reports.Evidence{Source: "witness", Text: fmt.Sprintf("the hook %s for %s", trial.Verdict, secret.Line(trial.Witness))})
	} else if trial.Verdict != "" {
		all = append(all, reports.Evidence{Source: "witness", Text: secret.Line(trial.Witness) + " " + string(trial.Verdict)})
	}
	for _, text := range said {
		if text != "" {
			all = append(all, reports.Evidence{Source: "build", Text: secret.Line(text)})
		}
	}
	return all
}

var closingMarks = lazy.Regexp(`[ :*)]+$`)

// mend offers to rewrite a rule or a condition, unless it holds a secret or is escaped in its file.
func mend(r *reports.Result, old, mended string) {
	isQuotable := setup.QuotableRule(mended) == mended
	if isQuotable {
		r.Next = "write `" + mended + "`"
	}
	if end := closingMarks().FindString(old); !isQuotable && strings.HasPrefix(mended, strings.TrimSuffix(old, end)) {
		old, mended, isQuotable = end, mended[len(old)-len(end):], true
		r.Next = "end the rule with `" + mended + "`, not `" + old + "`"
	}
	if isQuotable && !strings.ContainsAny(old, `"\`) {
		edit := reports.Edit{File: r.Places[0].File, Line: r.Places[0].Line, Old: old, New: mended}
		r.Fix = &reports.Fix{Summary: r.Next, Edits: []reports.Edit{edit}}
	}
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
