package pipeline

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"reverify/claims"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// subjectOf identifies what a claim is about. Correcting its value keeps the passage's history.
func subjectOf(c claims.Claim) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{c.Kind, c.Name, c.Text, c.Row, c.Column, c.Section}, "\n")))
	return fmt.Sprintf("%x", sum[:4])
}

// passageBefore returns the accepted passage, and whether its words have changed.
func (r *run) passageBefore(c claims.Claim, o claims.Outcome) (string, bool) {
	before := r.accepted.Passages[c.ID]
	return before.Text, before.Claim == subjectOf(c) && wordsOf(before.Text) != wordsOf(o.Passage)
}

func wordsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// changedPassages reports the sentences that changed around a quotation. A typed
// check that passes has tested the fact itself, so its passage may change freely.
func (r *run) changedPassages(outcomes []claims.Outcome) ([]reports.Result, map[string]baseline.Passage) {
	var results []reports.Result
	passages := map[string]baseline.Passage{}
	for i, o := range outcomes {
		c := r.registry.Claims[i]
		if o.Status != reports.Pass || o.Passage == "" {
			continue
		}
		passages[c.ID] = baseline.Passage{Claim: subjectOf(c), Text: o.Passage}
		if before, changed := r.passageBefore(c, o); changed && c.Kind == "quote" {
			results = append(results, reports.Result{
				ID: c.ID, Status: reports.Review, UntilAccepted: true, Old: before, New: o.Passage, Evidence: o.Evidence, Places: o.Places,
				Message: fmt.Sprintf("the words of %s are still there, but the sentence around them changed", c.ID),
				Next:    "see whether the article still holds, then `reverify accept`",
			})
		}
	}
	return results, passages
}
