package baseline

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
}

func (s Sections) with(run Sections) Sections {
	if len(run.Entries) == 0 && run.Version == "" {
		return s
	}
	return run
}
