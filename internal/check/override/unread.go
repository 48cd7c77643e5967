package override

import (
	"slices"
	"strings"

	"reverify/extract"
	"reverify/internal/snapshot/bundled"
)

// unread is a part of a text that was not read from the build.
type unread struct {
	span
	text string
}

func unreadParts(text extract.Text) []unread {
	var all []unread
	at := 0
	for _, part := range text.Parts {
		if part.Unread && strings.TrimSpace(part.Text) != "" {
			all = append(all, unread{span{at, at + len(part.Text)}, part.Text})
		}
		at += len(part.Text)
	}
	return all
}

func (u unread) isSentence() bool { return isSentence(u.text) }

// fewWords is the most that is carried over without an alarm: a glyph, a noun or a figure.
const fewWords = 4

func isSentence(text string) bool {
	words := strings.Fields(strings.ReplaceAll(text, extract.RunTimeValue, ""))
	return len(words) > fewWords || len(words) > 1 && strings.HasSuffix(words[len(words)-1], ".")
}

// piecesChanged reports whether a scan's strings differ from those that were accepted.
func (o Override) piecesChanged(r bundled.Reading) bool {
	text := r.Text.String()
	if !o.hasBaseline() || len(o.newPieces(r)) > 0 || text != o.base().String() {
		return true
	}
	isGone := func(piece string) bool {
		return !slices.Contains(r.Scan.Unplaced, piece) && !strings.Contains(text, piece)
	}
	return r.Scan.FromPieces && o.Accepted.Version != o.Version && slices.ContainsFunc(o.Accepted.Unplaced, isGone)
}

// newPieces returns the strings that have no place in the text and were not there at the baseline.
func (o Override) newPieces(r bundled.Reading) []string {
	if !r.Scan.FromPieces && !o.hasBaseline() {
		return nil // in a template they are known to be wording for other setups
	}
	accepted := o.base().String()
	return slices.DeleteFunc(slices.Clone(r.Scan.Unplaced), func(piece string) bool {
		return slices.Contains(o.Accepted.Unplaced, piece) || strings.Contains(accepted, piece)
	})
}
