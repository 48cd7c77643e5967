package baseline

// Sections is what the docs said of the names that the setup uses.
type Sections struct{}

func (s Sections) with(run Sections) Sections { return run }
