package baseline

import (
	"cmp"
	"maps"
)

// Sections is what the docs said of the names that the setup uses.
type Sections struct {
	// Version is the newest release that those docs covered.
	Version string `json:"version,omitempty"`
	// Entries is keyed by role and name, such as "flag --agent".
	Entries map[string]Section `json:"entries,omitempty"`
}

// Section is the docs' entry for one name. With a sentence to a line, git shows which of them changed.
type Section struct {
	Page      string   `json:"page"`
	Sentences []string `json:"sentences"`
	// Retired is set if the docs marked the name so, which a heading can do as well as a sentence.
	Retired bool `json:"retired,omitempty"`
}

// with keeps the entries of the names that the run did not use, which another machine or an unread file may.
func (s Sections) with(run Sections) Sections {
	all := joined(s.Entries, run.Entries)
	maps.DeleteFunc(all, func(_ string, entry Section) bool { return len(entry.Sentences) == 0 })
	if len(all) == 0 {
		all = nil
	}
	return Sections{cmp.Or(run.Version, s.Version), all}
}
