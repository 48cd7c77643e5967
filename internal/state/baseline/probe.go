package baseline

import "reverify/internal/snapshot"

// Probe is what a build was seen to do.
type Probe struct {
	Version string `json:"version"`
	snapshot.Record
}

func (p Probe) with(run Probe) Probe {
	if run.Facts == nil {
		return p
	}
	return Probe{run.Version, run.Over(p.Record)}
}
