package secret

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
)

// Gate is what all quoted text passes. Its zero value knows no value of the user's, and still blanks by shape.
type Gate struct {
	// known has the longest first, as one can hold another.
	known   []string
	onlyOwn bool
}

// maxKnown keeps a file of made-up tokens from slowing every report. Those past it are still blanked by shape.
const maxKnown = 2000

var longHex = lazy.Regexp(`^[\da-fA-F]{32,}$`)

// Learn notes the secrets in a text of the user's.
func (g *Gate) Learn(text string) {
	values := inAddresses(text)
	for _, s := range spans(text, false) {
		// Elsewhere a long number in hex is a hash, but among the user's own words it can be a key.
		if value := text[s.start:s.end]; s.isSure || longHex().MatchString(value) {
			values = append(values, value)
		}
	}
	for _, value := range values {
		at, isKnown := slices.BinarySearchFunc(g.known, value, func(a, b string) int {
			return cmp.Or(len(b)-len(a), strings.Compare(a, b))
		})
		if !isKnown && len(g.known) < maxKnown && isCredential(value, true) {
			g.known = slices.Insert(g.known, at, strings.Clone(value))
		}
	}
}

// inAddresses returns the passwords and tokens that addresses carry.
func inAddresses(text string) (values []string) {
	if strings.Contains(text, "://") {
		for _, match := range credentials().FindAllStringSubmatch(text, -1) {
			values = append(values, match[1]+match[2]+match[3])
		}
	}
	return values
}

// OnlyOwn returns a gate for text that is stored to be compared later. It changes nothing but the user's own secrets.
func (g Gate) OnlyOwn() Gate { return Gate{known: g.known, onlyOwn: true} }

// Text returns text without secrets, and without the control characters that a terminal would obey.
func (g Gate) Text(text string) string {
	for _, value := range g.known {
		text = strings.ReplaceAll(text, value, Blank)
	}
	if g.onlyOwn {
		return text
	}
	if strings.Contains(text, "://") {
		text = credentials().ReplaceAllStringFunc(text, func(found string) string {
			if strings.HasPrefix(found, "://") {
				return "://" + Blank + "@"
			}
			return found[:strings.IndexByte(found, '=')+1] + Blank
		})
	}
	return Harmless(blankSpans(text, true))
}

// Harmless replaces the control characters that a terminal would obey.
func Harmless(text string) string {
	return strings.Map(func(c rune) rune {
		isBidi := c > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, c)
		if isBidi || unicode.IsControl(c) && c != '\n' && c != '\r' && c != '\t' {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}

// Pass sends every string of a value's JSON through the gate, so that a new field cannot be forgotten.
func Pass[T any](g Gate, value *T) {
	if g.onlyOwn && g.known == nil {
		return
	}
	data, _ := json.Marshal(value) // what has no JSON is never printed or stored
	passed, kept := []byte(nil), 0
	for start, end := range jsonStrings(data) {
		text := string(data[start+1 : end-1])
		if strings.Contains(text, `\`) {
			_ = json.Unmarshal(data[start:end], &text)
		}
		if blanked := g.Text(text); blanked != text {
			quoted, _ := json.Marshal(blanked)
			passed, kept = append(append(passed, data[kept:start]...), quoted...), end
		}
	}
	if passed != nil {
		*value = *new(T)
		_ = json.Unmarshal(append(passed, data[kept:]...), value) // it has the shape that the value gave
	}
}

// jsonStrings yields the start and end of each string that is a value, with its quotes.
func jsonStrings(data []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := -1
		for i := 0; i < len(data); i++ {
			switch {
			case data[i] == '\\':
				i++
			case data[i] != '"':
			case start < 0:
				start = i
			case !bytes.HasPrefix(data[i+1:], []byte(":")) && !yield(start, i+1):
				return
			default:
				start = -1
			}
		}
	}
}
