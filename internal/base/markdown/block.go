// Package markdown is the only parser of pages. It reads both dialects of the
// docs, MDX components and plain quotes, into the same flat list of blocks.
package markdown

import "strings"

// Kind is the shape of a block.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item // the first paragraph of a list item, or the title of a step
	Row  // a table row
	Code // one line of a fenced block
)

// Block is a unit of a page. Its text has no markup but the backticks of code spans.
type Block struct {
	Kind Kind
	Line int // in the source, from 1
	Text string
	// Level is a heading's level. Depth counts the list items around a block, its own included.
	Level, Depth int
	// List numbers the list or table that an Item or a Row is in.
	List    int
	Ordered bool
	// Label is the bold text that the block starts with, if any.
	Label string
	// Header and Cells are set for a Row.
	Header, Cells []string
	// IsHeader is set for the Paragraph that holds the names of a table's columns.
	IsHeader bool
	// Section holds the headings above the block, outermost first; a heading is in its own section.
	Section []string
}

// Plain returns text without the backticks of its code spans.
func Plain(text string) string { return strings.ReplaceAll(text, "`", "") }

// CodeSpans returns what stands between the backticks of a block's text.
func CodeSpans(text string) []string {
	var spans []string
	for {
		_, rest, _ := strings.Cut(text, "`")
		span, after, closed := strings.Cut(rest, "`")
		if !closed {
			return spans
		}
		spans, text = append(spans, span), after
	}
}
