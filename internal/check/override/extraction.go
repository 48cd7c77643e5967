package override

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/plural"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

const (
	acceptNext = "`reverify accept`"
	unreadNext = "run with the probe on a machine that can run the build, or upgrade reverify"
)

// Extraction reports how the text was read, and what of it was not.
func (o Override) Extraction(r bundled.Reading) []reports.Result {
	if r.Err != nil {
		result := reports.Result{
			ID: o.Skill, Status: reports.Unknown, Next: unreadNext,
			Message: fmt.Sprintf("the bundled %s text was not read: %v", o.Skill, r.Err),
		}
		if errors.Is(r.Err, extract.ErrAmbiguous) {
			result.Status = reports.Review
		}
		return o.withSubject(result)
	}
	read := []reports.Result{{ID: o.Skill, Status: reports.Pass, Noted: true, Message: o.howRead(r)}}
	if r.Probed {
		return o.withSubject(slices.Concat(read, o.disagreements(r), o.notRendered(r))...)
	}
	return o.withSubject(slices.Concat(read, o.carriedSentences(r), o.unplacedPieces(r))...)
}

func (o Override) howRead(r bundled.Reading) string {
	var how string
	switch {
	case r.Probed && r.ScanErr == nil:
		how = "captured by the probe and cross-checked by a scan"
	case r.Probed:
		how = fmt.Sprintf("captured by the probe alone (%v)", r.ScanErr)
	case r.Text.FromPieces:
		how = "put together from pieces by a scan"
	default:
		how = "rendered from source by a scan"
	}
	var few []string
	for _, part := range unreadParts(r.Text) {
		if strings.Contains(part.text, extract.RunTimeValue) {
			few = append(few, "a run-time value")
		} else if !part.isSentence() {
			few = append(few, fmt.Sprintf("%q", part.text))
		}
	}
	if len(few) > 0 {
		how += ", but for these unread words: " + strings.Join(few, ", ")
	}
	return fmt.Sprintf("the bundled %s text was %s", o.Skill, how)
}

// carriedSentences are findings until they are accepted, and again once the pieces change.
func (o Override) carriedSentences(r bundled.Reading) []reports.Result {
	var results []reports.Result
	changed := o.piecesChanged(r)
	for _, part := range unreadParts(r.Text) {
		if !part.isSentence() {
			continue
		}
		words := strings.TrimSpace(part.text)
		result := reports.Result{
			ID: fmt.Sprintf("%s:unread:%d", o.Skill, len(results)+1), Status: reports.Skipped, Noted: true,
			Message:  fmt.Sprintf("a sentence of %s is still carried over unread, as accepted", o.Skill),
			Evidence: []reports.Evidence{{Source: "not read", Text: words}},
		}
		if changed {
			result.Status, result.Noted, result.UntilAccepted = reports.Review, false, true
			result.Message = "a passage is not among the build's pieces, so it may be reworded or gone"
			isUnlike := func(piece string) bool { return !isRewording(piece, words) }
			likely := slices.DeleteFunc(slices.Clone(r.Text.Unplaced), isUnlike)
			result.Evidence = append(result.Evidence, inTheBuild(likely)...)
			result.Places = o.at(o.lineOf(words, r))
			result.Next = "run with the probe for the exact words, or check them by hand and " + acceptNext
		}
		results = append(results, result)
	}
	return results
}

func (o Override) unplacedPieces(r bundled.Reading) []reports.Result {
	id := o.Skill + ":unplaced"
	if fresh := o.newPieces(r); len(fresh) > 0 {
		what := "with no known place in the text, which may be wording for other setups"
		if !r.Text.FromPieces {
			what = "of wording for other setups"
		}
		return []reports.Result{{
			ID: id, Status: reports.Review, UntilAccepted: true, Places: o.at(0), Evidence: inTheBuild(fresh),
			Message: fmt.Sprintf("the build has %s %s", plural.Count(len(fresh), "new piece"), what),
			Next:    "read the pieces, then " + acceptNext,
		}}
	}
	if !r.Text.FromPieces || len(r.Text.Unplaced) == 0 {
		return nil
	}
	return []reports.Result{{
		ID: id, Status: reports.Skipped, Noted: true, Evidence: inTheBuild(r.Text.Unplaced),
		Message: fmt.Sprintf("%s of %s still unplaced, as accepted", plural.Count(len(r.Text.Unplaced), "piece"), o.Skill),
	}}
}

// notRendered tells what the probe's switches leave open. The default text was read whole, so none of it is a finding.
func (o Override) notRendered(r bundled.Reading) []reports.Result {
	if !o.hasBaseline() {
		return nil
	}
	var results []reports.Result
	if o.Accepted.Switches == nil && len(r.Variations) > 0 {
		results = append(results, reports.Result{
			ID: o.Skill + ":switches", Status: reports.Skipped, Noted: true,
			Message: fmt.Sprintf("the baseline has no wording of %s under its switches to compare with", o.Skill),
		})
	}
	pieces := slices.DeleteFunc(o.newPieces(r), func(piece string) bool {
		return slices.ContainsFunc(r.Variations, func(v probe.Variation) bool { return isShownBy(piece, v) })
	})
	if len(pieces) > 0 {
		count := plural.Count(len(pieces), "new piece")
		sentences := slices.DeleteFunc(pieces, func(piece string) bool { return !strings.HasSuffix(piece, ".") })
		results = append(results, reports.Result{
			ID: o.Skill + ":unplaced", Status: reports.Skipped, Noted: true, Evidence: inTheBuild(sentences),
			Message: fmt.Sprintf("%s has %s of wording for setups that the probe did not try", o.Skill, count),
		})
	}
	return results
}

// inTheBuild quotes pieces, the longest first.
func inTheBuild(pieces []string) []reports.Evidence {
	var quoted []reports.Evidence
	for _, piece := range pieces {
		quoted = append(quoted, reports.Evidence{Source: "the build", Text: piece})
	}
	slices.SortStableFunc(quoted, func(a, b reports.Evidence) int { return len(b.Text) - len(a.Text) })
	return quoted
}

// isRewording reports whether a piece has at least two fifths of its words from text.
func isRewording(piece, text string) bool {
	own, words := strings.Fields(piece), strings.Fields(text)
	shared := len(slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !slices.Contains(words, word) }))
	return shared >= 3 && 5*shared >= 2*len(own)
}

func scanChanges(r bundled.Reading) []compare.Change {
	if !r.Probed || r.ScanErr != nil {
		return nil
	}
	return compare.Diff(r.Scan.String(), r.Text.String())
}

func (o Override) disagreements(r bundled.Reading) []reports.Result {
	var results []reports.Result
	for _, change := range scanChanges(r) {
		results = append(results, reports.Result{
			ID: baseline.DisagreementID(o.Skill, fingerprint(change)), Status: reports.Review, Standing: true,
			Old: change.Old, New: change.New, Next: "the words may depend on the setup; read both, then " + acceptNext,
			Message: fmt.Sprintf("the scan (before) and the probe (after) disagree on %s; the probe's text is used", o.Skill),
		})
	}
	return results
}
