package baseline

// Probe is what a build was seen to do.
type Probe struct {
	Version string              `json:"version"`
	OS      string              `json:"os"`
	Facts   map[string][]string `json:"facts"`
}

func (p Probe) with(run Probe) Probe {
	if run.Facts == nil {
		return p
	}
	return run
}
