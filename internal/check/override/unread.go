package override

import (
	"slices"
	"strings"

	"reverify/extract"
)

// unread is a byte range of a text that was not read from the build.
type unread struct {
	start, end int
	text       string
}

// fewWords is the most that is carried over without an alarm: a glyph, a noun or a figure.
const fewWords = 4

func unreadParts(text extract.Text) []unread {
	var all []unread
	at := 0
	for _, part := range text.Parts {
		if part.Unread && strings.TrimSpace(part.Text) != "" {
			all = append(all, unread{at, at + len(part.Text), part.Text})
		}
		at += len(part.Text)
	}
	return all
}

func (u unread) isSentence() bool {
	words := strings.Fields(strings.ReplaceAll(u.text, extract.RunTimeValue, ""))
	return len(words) > fewWords || len(words) > 1 && strings.HasSuffix(words[len(words)-1], ".")
}

func (u unread) touches(offset int, text string) bool {
	return u.start <= offset+len(text) && offset <= u.end
}

// piecesChanged reports whether the build's strings differ from those that were accepted.
func (o Override) piecesChanged(r Reading) bool {
	if !o.hasBaseline() || len(o.newPieces(r)) > 0 {
		return true
	}
	if r.scan.FromPieces && o.Accepted.Version != r.Version {
		text := r.Text.String()
		if slices.ContainsFunc(o.Accepted.Unplaced, func(piece string) bool {
			return !slices.Contains(r.scan.Unplaced, piece) && !strings.Contains(text, piece)
		}) {
			return true
		}
	}
	if !r.probed {
		return r.Text.String() != o.base().String()
	}
	// The probe reads what the scan could not, so only the parts that were read can be compared.
	return slices.ContainsFunc(o.base().Parts, func(part extract.Part) bool {
		return !part.Unread && !strings.Contains(r.Text.String(), part.Text)
	})
}

// newPieces returns the strings that have no place in the text and were not there at the baseline.
func (o Override) newPieces(r Reading) []string {
	if !r.scan.FromPieces {
		return nil
	}
	accepted := o.base().String()
	return slices.DeleteFunc(slices.Clone(r.scan.Unplaced), func(piece string) bool {
		return slices.Contains(o.Accepted.Unplaced, piece) || strings.Contains(accepted, piece)
	})
}
