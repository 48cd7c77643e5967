package lastrun

import "reverify/internal/state/baseline"

// Merge is what an override can be rebased with.
type Merge struct {
	Skill, File string
	Accepted    baseline.Text
	// Updated is the bundled text of Version with its unread parts marked, and Local as this machine's build sends it.
	Version, Updated, Local string
}
