package extract

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"reverify/internal/base/scan"
)

// Names reports which of names are whole strings of the build. A hit shows only
// that the string exists, not that it still has an effect.
func (b *Build) Names(names []string) (map[string]bool, error) {
	found := make(map[string]bool, len(names))
	var starts [64][256]bool // by length and first byte, which spares nearly every lookup
	var lengths [64]bool
	for _, name := range names {
		found[name] = false
		if name != "" {
			lengths[len(name)%64], starts[len(name)%64][name[0]] = true, true
		}
	}
	present, err := b.stringsWhere(func(text []byte) bool {
		if len(text) == 0 || !lengths[len(text)%64] || !starts[len(text)%64][text[0]] {
			return false
		}
		_, wanted := found[string(text)]
		return wanted
	})
	for _, name := range present {
		found[name] = true
	}
	return found, err
}

// NamesStartingWith returns, sorted, the strings of the build that are one name and have one of the prefixes.
func (b *Build) NamesStartingWith(prefixes ...string) ([]string, error) {
	isOutsideName := func(c byte) bool { return !scan.InWord(c) }
	names, err := b.stringsWhere(func(text []byte) bool {
		hasPrefix := func(prefix string) bool { return len(text) > len(prefix) && string(text[:len(prefix)]) == prefix }
		return slices.ContainsFunc(prefixes, hasPrefix) && !slices.ContainsFunc(text, isOutsideName)
	})
	slices.Sort(names)
	return slices.Compact(names), err
}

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

// stringsWhere returns the 8-bit strings in the build's tables that keep accepts. It calls keep concurrently.
func (b *Build) stringsWhere(keep func([]byte) bool) ([]string, error) {
	return b.piecesWhere(func(data []byte, p piece) bool { return !p.wide && keep(data) })
}

// piecesWhere is stringsWhere for strings of either width.
func (b *Build) piecesWhere(keep func(data []byte, p piece) bool) (kept []string, err error) {
	p, err := b.payload()
	if err != nil {
		return nil, err
	}
	if p.image.size == 0 {
		err = b.eachBytecodeString(p.stringTable, func(data []byte, p piece) {
			if keep(data, p) {
				kept = append(kept, p.decode(data))
			}
		})
		return kept, err
	}
	img, err := b.image()
	if err != nil {
		return nil, err
	}
	names, err := img.names()
	if err != nil {
		return nil, err
	}
	tables := append(img.literals[:], table{pieces: names})
	slots, err := img.pool.filter(tables, 1, keep)
	if err != nil {
		return nil, err
	}
	for _, s := range slots {
		text, err := img.pool.text(tables[s.table()].at(s.index()))
		if err != nil {
			return nil, err
		}
		kept = append(kept, text)
	}
	return kept, nil
}

// eachBytecodeString reads a count, then offsets to entries of (length, hash, characters).
func (b *Build) eachBytecodeString(table region, visit func([]byte, piece)) error {
	const latin1 = 1 << 31
	data, err := b.read(table)
	if err != nil {
		return err
	}
	offsets := words(data)
	count := int(offsets.at(0))
	if count == 0 || count >= offsets.len() {
		return layoutError("the build has no string table")
	}
	for i := 1; i <= count; i++ {
		start := int64(offsets.at(i))
		if start+8 > table.size {
			return layoutError("a string lies outside the string table")
		}
		length := words(data[start:]).at(0)
		p := piece{length: length &^ latin1, wide: length&latin1 == 0}
		if end := start + 8 + p.size(); end <= table.size {
			visit(data[start+8:end], p)
		}
	}
	return nil
}
