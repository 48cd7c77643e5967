package override

import (
	"strings"
	"unicode"

	"reverify/compare"
)

// span is a byte range of a text.
type span struct{ start, end int }

func oldSpan(c compare.Change) span { return span{c.OldOffset, c.OldOffset + len(c.Old)} }
func newSpan(c compare.Change) span { return span{c.NewOffset, c.NewOffset + len(c.New)} }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) contains(other span) bool { return s.start <= other.start && other.end <= s.end }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// touches counts the ends too, so that an empty span can touch another.
func (s span) touches(other span) bool { return s.start <= other.end && other.start <= s.end }

// padded adds the white space on both sides.
func (s span) padded(text string) span {
	after := strings.TrimLeftFunc(text[s.end:], unicode.IsSpace)
	return span{len(strings.TrimRightFunc(text[:s.start], unicode.IsSpace)), len(text) - len(after)}
}

// meets reports whether two spans of a text share words, or one is the empty place beside the other.
func (s span) meets(other span, text string) bool {
	if s.start == s.end || other.start == other.end {
		return s.padded(text).touches(other)
	}
	return s.overlaps(other)
}
