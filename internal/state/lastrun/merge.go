package lastrun

// Merge is the two marked texts between which an override can be rebased.
type Merge struct {
	File          string
	Base, Updated string
}
