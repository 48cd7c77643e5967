package baseline

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
)

// Text is a bundled text as it was accepted.
type Text struct {
	Version string `json:"version"`
	Method  string `json:"method"`
	// Lines has the text with its unread parts marked.
	Lines []string `json:"lines"`
	// Unplaced has the wording for other setups, and pieces with no known place.
	Unplaced []string `json:"unplaced,omitempty"`
	// Differences has a hash for each way in which the override differed, by which later edits are told.
	Differences []string `json:"differences,omitempty"`
	// Switches has each variable under which the probe rendered the text, with the words that it changed.
	Switches map[string][]Swap `json:"switches,omitempty"`
}

// Swap is a few words of a text, and those that stand for them while a variable is set.
type Swap struct {
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

// Marked returns the text with its unread parts marked.
func (t Text) Marked() string { return strings.Join(t.Lines, "\n") }

// ID changes whenever accepting changes the text's record.
func (t Text) ID() string {
	data, _ := json.Marshal(t) // it holds only plain data
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}
