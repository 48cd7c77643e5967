// Package scan finds names and affixes in a line, faster than a regular expression would.
package scan

import (
	"iter"
	"slices"
	"strings"
)

// IsUpper reports whether c is from A to Z.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether c is from a to z.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// InWord reports whether c is one of the characters that names are made of.
func InWord(c byte) bool { return IsLower(c) || IsUpper(c) || IsDigit(c) || c == '_' }

// Words yields the start and end of each word. A hyphen or a dot between two characters of a word is part of it.
func Words(line string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for end := 0; end < len(line); end++ {
			start := end
			for end < len(line) && (InWord(line[end]) ||
				end > start && (line[end] == '-' || line[end] == '.') && end+1 < len(line) && InWord(line[end+1])) {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
		}
	}
}

// HasPrefix reports whether text starts with any of the prefixes.
func HasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasSuffix reports whether text ends with any of the suffixes.
func HasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// Contains reports whether text has any of the parts.
func Contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
