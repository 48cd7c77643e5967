package baseline

// Passage is the docs text that decided a claim.
type Passage struct {
	// Claim is a hash of what was claimed, so that an edited claim starts afresh.
	Claim string `json:"claim"`
	Text  string `json:"text"`
}
