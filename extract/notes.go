package extract

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// Notes returns the release notes that the build holds, as Markdown.
// They are those of a few earlier releases, and never the build's own.
func (b *Build) Notes() (string, error) {
	version, err := b.Version()
	if err != nil {
		return "", err
	}
	major, _, _ := strings.Cut(version, ".")
	heading := utf16.Encode([]rune("## " + major + "."))
	texts, err := b.piecesWhere(func(data []byte, p piece) bool { return startsWith(data, p, heading) })
	if err != nil {
		return "", err
	}
	if len(texts) == 0 {
		return "", fmt.Errorf("%w: it holds no release notes", ErrNoMarker)
	}
	return slices.MaxFunc(texts, func(a, b string) int { return len(a) - len(b) }), nil
}
