// Package passages compares the docs passage behind each claim with the one that was accepted.
package passages

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"reverify/claims"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// identityOf identifies what a claim is about. Correcting its value keeps the passage's history.
func identityOf(c claims.Claim) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{c.Kind, c.Name, c.Text, c.Row, c.Column, c.Section}, "\n")))
	return fmt.Sprintf("%x", sum[:4])
}

// Before returns the accepted passage, and whether its words have changed.
func Before(accepted map[string]baseline.Passage, c claims.Claim, o claims.Outcome) (string, bool) {
	before := accepted[c.ID]
	return before.Text, before.Claim == identityOf(c) && wordsOf(before.Text) != wordsOf(o.Passage)
}

func wordsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Changed reports the sentences that changed around a quotation. A typed
// check that passes has tested the fact itself, so its passage may change freely.
func Changed(accepted map[string]baseline.Passage, all []claims.Claim, outcomes []claims.Outcome) ([]reports.Result, map[string]baseline.Passage) {
	var results []reports.Result
	passages := map[string]baseline.Passage{}
	for i, o := range outcomes {
		c := all[i]
		if o.Status != reports.Pass || o.Passage == "" {
			continue
		}
		passages[c.ID] = baseline.Passage{Claim: identityOf(c), Text: o.Passage}
		if before, changed := Before(accepted, c, o); changed && c.Kind == "quote" {
			results = append(results, reports.Result{
				ID: c.ID, Status: reports.Review, UntilAccepted: true, Old: before, New: o.Passage, Evidence: o.Evidence, Places: o.Places,
				Message: fmt.Sprintf("the words of %s are still there, but the sentence around them changed", c.ID),
				Next:    "see whether the article still holds, then `reverify accept`",
			})
		}
	}
	return results, passages
}
