package override

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/reports"
)

const acceptNext = "`reverify accept`"

// Extraction reports how the text was read, and what of it was not.
func (o Override) Extraction(r Reading) []reports.Result {
	if r.Err != nil {
		result := reports.Result{ID: o.Skill, Status: reports.Unknown, Message: fmt.Sprintf("the bundled %s text was not read: %v", o.Skill, r.Err),
			Next: "run with the probe on a machine that can run the build, or upgrade reverify"}
		if errors.Is(r.Err, extract.ErrAmbiguous) {
			result.Status = reports.Review
		}
		return []reports.Result{result}
	}
	results := []reports.Result{{ID: o.Skill, Status: reports.Pass, Noted: true, Message: o.howRead(r)}}
	if r.probed {
		return append(results, o.disagreements(r)...)
	}
	return append(results, o.gaps(r)...)
}

func (o Override) howRead(r Reading) string {
	var how string
	switch {
	case r.probed && r.scanErr == nil:
		how = "captured by the probe and cross-checked by a scan"
	case r.probed:
		how = fmt.Sprintf("captured by the probe alone (%v)", r.scanErr)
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

// gaps reports the carried sentences and the unplaced pieces. Once accepted they are only listed, until the pieces change.
func (o Override) gaps(r Reading) []reports.Result {
	var results []reports.Result
	changed, fresh := o.piecesChanged(r), o.newPieces(r)
	for _, part := range unreadParts(r.Text) {
		if !part.isSentence() {
			continue
		}
		result := reports.Result{
			ID: fmt.Sprintf("%s:unread:%d", o.Skill, len(results)+1), Status: reports.Review, UntilAccepted: true,
			Message:  "these words were carried over and are not in the build's pieces, so they may be reworded or gone",
			Evidence: []reports.Evidence{{Source: "not read", Text: strings.TrimSpace(part.text)}},
			Places:   []reports.Place{{File: o.File, Line: lineOf(o.Text, part.text)}},
			Next:     "run with the probe for the exact words, or check them by hand and " + acceptNext,
		}
		for _, piece := range likelyRewordings(part.text, r.Text.Unplaced) {
			result.Evidence = append(result.Evidence, reports.Evidence{Source: "in the build", Text: piece})
		}
		if !changed {
			result = reports.Result{ID: result.ID, Status: reports.Skipped, Noted: true, Evidence: result.Evidence[:1],
				Message: fmt.Sprintf("a sentence of %s is still carried over unread, as accepted", o.Skill)}
		}
		results = append(results, result)
	}
	pieces := reports.Result{ID: o.Skill + ":unplaced", Status: reports.Review, UntilAccepted: true, Places: []reports.Place{{File: o.File}},
		Message: fmt.Sprintf("the build has %s with no known place in the text; they may be wording for other setups", plural.Count(len(fresh), "new piece")),
		Next:    "read them, then " + acceptNext}
	if len(fresh) == 0 {
		if fresh = r.Text.Unplaced; len(fresh) == 0 || !r.Text.FromPieces {
			return results
		}
		pieces = reports.Result{ID: pieces.ID, Status: reports.Skipped, Noted: true,
			Message: fmt.Sprintf("%s of %s still unplaced, as accepted", plural.Count(len(fresh), "piece"), o.Skill)}
	}
	slices.SortStableFunc(fresh, func(a, b string) int { return len(b) - len(a) })
	for _, piece := range fresh {
		pieces.Evidence = append(pieces.Evidence, reports.Evidence{Source: "in the build", Text: piece})
	}
	return append(results, pieces)
}

// likelyRewordings returns the pieces that have at least two fifths of their words from text.
func likelyRewordings(text string, pieces []string) []string {
	words := strings.Fields(text)
	return slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool {
		own := strings.Fields(piece)
		shared := len(slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !slices.Contains(words, word) }))
		return shared < 3 || 5*shared < 2*len(own)
	})
}

func lineOf(text, words string) int {
	before, _, found := strings.Cut(text, strings.TrimSpace(words))
	if !found {
		return 0
	}
	return 1 + strings.Count(before, "\n")
}

func (r Reading) scanChanges() []compare.Change {
	if !r.probed || r.scanErr != nil {
		return nil
	}
	return compare.Diff(r.scan.String(), r.Text.String())
}

func (o Override) disagreements(r Reading) []reports.Result {
	var results []reports.Result
	for i, change := range r.scanChanges() {
		result := reports.Result{ID: fmt.Sprintf("%s:disagreement:%d", o.Skill, i+1), Status: reports.Skipped, Noted: true, Old: change.Old, New: change.New,
			Message: fmt.Sprintf("the scan (before) and the probe (after) disagree on %s; the probe's text is used", o.Skill)}
		if !slices.Contains(o.Accepted.Differences, fingerprint(change)) {
			result.Status, result.Noted, result.UntilAccepted = reports.Review, false, true
			result.Next = "the words may depend on the setup; read both, then " + acceptNext
		}
		results = append(results, result)
	}
	return results
}

// stamps are the versions and dates that an override's preface keeps up to date.
var stamps = lazy.Regexp(`\d+\.\d+\.\d+|\d{4}-\d\d-\d\d`)

func fingerprint(change compare.Change) string {
	words := strings.Join(strings.Fields(change.Old+" \x00 "+stamps().ReplaceAllString(change.New, "")), " ")
	sum := sha256.Sum256([]byte(words))
	return fmt.Sprintf("%x", sum[:4])
}
