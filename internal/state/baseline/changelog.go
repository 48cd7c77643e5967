package baseline

import "reverify/internal/base/release"

// Changelog is how far the release notes have been reviewed.
type Changelog struct {
	// From is the first version whose notes are still to be reviewed.
	From string `json:"from"`
	// Reviewed has, for each of the latest reviewed releases, the fingerprints of its entries.
	Reviewed map[string]string `json:"reviewed,omitempty"`
	// Earlier has one fingerprint for each other reviewed release, which keeps the file small.
	Earlier map[string]string `json:"earlier,omitempty"`
}

// with starts the due notes after first, the version of the first baseline, if no run has read any.
func (c Changelog) with(run Changelog, first string) Changelog {
	if run.From != "" {
		return run
	}
	if c.From == "" && first != "" {
		c.From = release.Next(first)
	}
	return c
}
