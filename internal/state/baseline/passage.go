package baseline

import "maps"

// Passage is the docs text that decided a claim.
type Passage struct {
	// Claim is a hash of what was claimed, so that an edited claim starts afresh.
	Claim string `json:"claim"`
	Text  string `json:"text"`
}

// joinedPassages keeps the passages that a run did not read, and drops those that it gives as empty: their claims
// have left the registry.
func joinedPassages(accepted, run map[string]Passage) map[string]Passage {
	all := joined(accepted, run)
	maps.DeleteFunc(all, func(_ string, p Passage) bool { return p == Passage{} })
	return all
}
