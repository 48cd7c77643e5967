package sections

import "reverify/internal/docs"

// ChangesFact reports whether a description says something else than before, and is not only reworded.
func ChangesFact(before, after string) bool {
	_, isChanged := docs.ChangedFact("", before, after)
	return isChanged
}
