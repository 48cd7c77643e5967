package baseline

import "strings"

// Text is a bundled text as it was accepted.
type Text struct {
	Version string `json:"version"`
	Method  string `json:"method"`
	// Lines has the text with its unread parts marked.
	Lines []string `json:"lines"`
	// Unplaced has the wording for other setups, and pieces with no known place.
	Unplaced []string `json:"unplaced,omitempty"`
	// Differences has a hash for each way in which the override differed, and for a scan that the probe contradicted.
	Differences []string `json:"differences,omitempty"`
}

// Marked returns the text with its unread parts marked.
func (t Text) Marked() string { return strings.Join(t.Lines, "\n") }
