package extract

import (
	"fmt"
	"strings"
)

// Markers are the first and the last words of a bundled text.
type Markers struct {
	Start, End string
}

// MarkersFor returns the markers of a bundled skill that can be found by scanning.
func MarkersFor(skill string) (Markers, bool) {
	if skill == "workflow-authoring" {
		return Markers{"# Workflow authoring reference", "hand-author a continuation script."}, true
	}
	return Markers{}, false
}

// RunTimeValue stands where the build computes a value as it runs.
const RunTimeValue = "(set at run time)"

const (
	unreadOpen  = "⟦"
	unreadClose = "⟧"
)

// Part is a stretch of a text.
type Part struct {
	Text string
	// Unread marks words that were not read from the file: they are carried over
	// from an earlier text, or are RunTimeValue. They are never evidence.
	Unread bool
}

// Text is a bundled text as a default setup sees it.
type Text struct {
	Parts []Part
	// Unplaced holds strings that belong to the text but are not in Parts: the
	// wording for other setups, and new pieces whose position is not known.
	Unplaced []string
	// FromPieces is set when the build has no source and the text was put together from strings.
	FromPieces bool
	// Unordered is set when there was nothing to order the pieces by. Parts then
	// holds them as found, mixed with their neighbours from other texts.
	Unordered bool
}

// String returns the text without marks.
func (t Text) String() string { return t.join("", "") }

// Marked returns the text with each unread part inside ⟦ ⟧.
func (t Text) Marked() string { return t.join(unreadOpen, unreadClose) }

func (t Text) join(open, closing string) string {
	var out strings.Builder
	for _, part := range t.Parts {
		if part.Unread {
			out.WriteString(open + part.Text + closing)
		} else {
			out.WriteString(part.Text)
		}
	}
	return out.String()
}

// ParseMarked is the inverse of Text.Marked.
func ParseMarked(marked string) Text {
	var t Text
	for marked != "" {
		read, rest, _ := strings.Cut(marked, unreadOpen)
		unread, rest, _ := strings.Cut(rest, unreadClose)
		t.add(read, false)
		t.add(unread, true)
		marked = rest
	}
	return t
}

func (t *Text) add(text string, unread bool) {
	if text != "" {
		t.Parts = append(t.Parts, Part{text, unread})
	}
}

// Text reads the text between markers. A build without source holds it in
// unordered pieces, which are ordered by like, an earlier text with LF line ends.
func (b *Build) Text(markers Markers, like string) (Text, error) {
	if markers.Start == "" || markers.End == "" {
		return Text{}, fmt.Errorf("%w: a start and an end marker are needed", ErrNoMarker)
	}
	p, err := b.payload()
	if err != nil {
		return Text{}, err
	}
	if p.image.size == 0 {
		return b.textFromSource(p, markers)
	}
	guide, err := guideFrom(ParseMarked(like).String(), markers)
	if err != nil {
		return Text{}, err
	}
	img, err := b.image()
	if err != nil {
		return Text{}, err
	}
	return img.textFromPieces(markers, guide())
}

func missingMarker(marker string) error { return fmt.Errorf("%w: %q", ErrNoMarker, marker) }
