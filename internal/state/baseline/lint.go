package baseline

// Lint is what the user has seen of their setup's oddities and chose to keep, such as an agent that hides a built-in one.
type Lint struct {
	// Version is the build that they were seen on. It is empty if the setup was never checked.
	Version string `json:"version,omitempty"`
	// Kept has a result's id and a file, for each file of the result.
	Kept []string `json:"kept,omitempty"`
}

func (l Lint) with(run Lint) Lint {
	if run.Version == "" {
		return l
	}
	return run
}
