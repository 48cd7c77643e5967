package extract

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
)

const (
	// reach is how many foreign or unrecognised strings may lie between two of a text's own in a table.
	reach = 6
	// sampleLength is how many characters of a string are tested against the earlier text at a time.
	sampleLength = 20
)

// candidate is a string that may belong to the text.
type candidate struct {
	text         string
	table, index int
}

// run is a stretch of one table, scored by how much of the guide it holds.
type run struct {
	from, through, score int
}

func (img *image) textFromPieces(markers Markers, g *guide) (Text, error) {
	start := utf16.Encode([]rune(markers.Start))
	likely, err := img.pool.filter(img.literals[:], min(len(start), sampleLength), func(data []byte, p piece) bool {
		return startsWith(data, p, start) || p.length >= sampleLength && g.mayHold(data, p)
	})
	if err != nil {
		return Text{}, err
	}
	first, runs, err := img.bestRuns(likely, markers.Start, g)
	if err != nil {
		return Text{}, err
	}
	if strings.TrimSpace(g.text) == "" {
		return img.unordered(first)
	}
	var all []candidate
	for table, best := range runs {
		if best.score == 0 {
			continue
		}
		found, err := img.candidates(table, best.from-reach, best.through+reach)
		if err != nil {
			return Text{}, err
		}
		all = append(all, found...)
	}
	return g.assemble(all, markers)
}

func startsWith(data []byte, p piece, units []uint16) bool {
	if int(p.length) < len(units) {
		return false
	}
	for i, unit := range units {
		if p.wide && binary.LittleEndian.Uint16(data[2*i:]) != unit || !p.wide && uint16(data[i]) != unit {
			return false
		}
	}
	return true
}

// bestRuns returns the first piece and, for each table, the stretch that holds most
// of the guide. In the table of the first piece it is the stretch around that piece.
func (img *image) bestRuns(likely []slot, marker string, g *guide) (first candidate, best [tableCount]run, err error) {
	scores := make([]int, len(likely))
	for i, s := range likely {
		text, err := img.pool.text(img.literals[s.table()].at(s.index()))
		if err != nil {
			return first, best, err
		}
		switch {
		case !strings.HasPrefix(text, marker):
		case strings.HasPrefix(text, first.text): // the marker alone is not a second copy
			first = candidate{text, s.table(), s.index()}
		case !strings.HasPrefix(first.text, text):
			return first, best, ErrAmbiguous
		}
		if at, found := g.locate(text); found {
			scores[i] = at.end - at.start
		}
	}
	if first.text == "" {
		return first, best, missingMarker(marker)
	}
	var current [tableCount]run
	for i, s := range likely {
		if s == slotOf(first.table, first.index) {
			scores[i] = len(g.text) + maxPiece
		}
		if scores[i] == 0 {
			continue
		}
		r := &current[s.table()]
		if r.score == 0 || s.index()-r.through > reach {
			*r = run{from: s.index()}
		}
		r.through, r.score = s.index(), r.score+scores[i]
		if r.score > best[s.table()].score {
			best[s.table()] = *r
		}
	}
	return first, best, nil
}

func (img *image) unordered(first candidate) (Text, error) {
	text := Text{FromPieces: true, Unordered: true}
	found, err := img.candidates(first.table, first.index-reach, first.index+reach+1)
	for _, c := range found {
		text.add(c.text+"\n\n", false)
	}
	return text, err
}

func (img *image) candidates(table, from, through int) ([]candidate, error) {
	var all []candidate
	for index := max(from, 0); index <= through && index < img.literals[table].len(); index++ {
		if p := img.literals[table].at(index); p.length <= maxPiece {
			text, err := img.pool.text(p)
			if err != nil {
				return nil, err
			}
			all = append(all, candidate{text, table, index})
		}
	}
	return all, nil
}

// guideFrom starts to index like, and returns a function that waits for it.
func guideFrom(like string, markers Markers) (func() *guide, error) {
	if start := strings.Index(like, markers.Start); start > 0 {
		like = like[start:] // an override's front matter
	}
	if len(like) > maxPiece {
		return nil, fmt.Errorf("the text to order the pieces by is over the limit of %d MiB", maxPiece>>20)
	}
	indexed := make(chan *guide, 1)
	go func() { indexed <- newGuide(like) }()
	return func() *guide { return <-indexed }, nil
}
