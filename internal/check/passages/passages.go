// Package passages compares the docs passage behind each claim with the one that was accepted.
package passages

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"reverify/claims"
	"reverify/internal/base/plural"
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
	return before.Text, before.Claim == identityOf(c) && o.DiffersFrom(before.Text)
}

// Changed reports the passages that still confirm their claim, but changed in a way that the judge may have misread.
// It also returns the passages to store.
func Changed(accepted map[string]baseline.Passage, all []claims.Claim, outcomes []claims.Outcome,
) ([]reports.Result, map[string]baseline.Passage) {
	var results []reports.Result
	passages := map[string]baseline.Passage{}
	for i, o := range outcomes {
		c := all[i]
		if o.Status != reports.Pass || o.Passage == "" {
			continue
		}
		passages[c.ID] = baseline.Passage{Claim: identityOf(c), Text: o.Passage}
		before, changed := Before(accepted, c, o)
		if !changed || c.Absent || !o.MayMeanLessThan(before) {
			continue
		}
		results = append(results, reports.Result{
			ID: c.ID, Subject: o.Subject, Status: reports.Review, UntilAccepted: true,
			Old: before, New: o.Passage, Evidence: o.Evidence, Places: o.Places,
			Message: fmt.Sprintf("the passage that confirms %s was reworded", about(c)),
			Next:    "see whether the article still holds, then `reverify accept`",
		})
	}
	return results, passages
}

func about(c claims.Claim) string {
	switch {
	case c.Name != "":
		return "`" + c.Name + "`"
	case len(c.Items) > 0:
		return strings.Join(c.Items, " > ")
	case c.Text != "":
		return strconv.Quote(strings.Replace(c.Text, "{}", c.Value, 1))
	}
	return c.Column + " for " + c.Row
}

// WithRemoved adds an empty passage to a run's for each claim that has left the registry, so that accept forgets it.
func WithRemoved(run, accepted map[string]baseline.Passage, all []claims.Claim) map[string]baseline.Passage {
	update := map[string]baseline.Passage{}
	for id := range accepted {
		update[id] = baseline.Passage{}
	}
	for _, c := range all {
		delete(update, c.ID)
	}
	maps.Copy(update, run)
	return update
}

// NoClaims reports a registry that holds none. One that had some at the baseline is a change, which accept closes.
func NoClaims(accepted map[string]baseline.Passage, registry string) reports.Result {
	result := reports.Result{
		ID: "claims", Status: reports.Unknown, Message: "the registry holds no claims, so none were checked",
		Places: []reports.Place{{File: registry}},
		Next:   "restore it, draft some with `reverify claims suggest`, or delete the file and the config's claims key",
	}
	if len(accepted) > 0 {
		result.Status, result.UntilAccepted = reports.Review, true
		result.Message = "the registry holds no claims, and had at least " + plural.Count(len(accepted), "claim") +
			" at the baseline"
	}
	return result
}
