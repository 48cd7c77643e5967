package extract

import "slices"

// NamesStartingWith returns, sorted, the strings of the build that are one name and have one of the prefixes.
func (b *Build) NamesStartingWith(prefixes ...string) ([]string, error) {
	names, err := b.stringsWhere(func(text []byte) bool {
		hasPrefix := func(prefix string) bool { return len(text) > len(prefix) && string(text[:len(prefix)]) == prefix }
		return slices.ContainsFunc(prefixes, hasPrefix) && !slices.ContainsFunc(text, isOutsideName)
	})
	slices.Sort(names)
	return slices.Compact(names), err
}

func isOutsideName(c byte) bool {
	return c != '_' && (c < '0' || c > '9') && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z')
}
