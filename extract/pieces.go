package extract

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
)

const (
	// reach is how many foreign or unrecognised strings may lie between two of a text's own in a table.
	reach = 6
	// sampleLength is how many characters of a string are tested against the earlier text at a time.
	sampleLength = 20
	// maxPiece is far above any real piece; strings may overlap, so the pool's size is no bound.
	maxPiece = 1 << 20
)

// candidate is a string that may belong to the text.
type candidate struct {
	text         string
	table, index int
}

func (img *image) textFromPieces(markers Markers, like string) (Text, error) {
	if start := strings.Index(like, markers.Start); start > 0 {
		like = like[start:] // an override's front matter
	}
	if len(like) > maxPiece {
		return Text{}, fmt.Errorf("the text to order the pieces by is over the limit of %d MiB", maxPiece>>20)
	}
	var guide *guide
	var searching sync.WaitGroup
	searching.Go(func() { guide = newGuide(like) })
	first, err := img.findStart(markers.Start)
	if searching.Wait(); err != nil {
		return Text{}, err
	}
	if strings.TrimSpace(like) == "" {
		return img.unordered(first), nil
	}
	var runs [len(img.literals)][]candidate
	for table := range runs {
		searching.Go(func() { runs[table] = img.bestRun(table, guide, first) })
	}
	searching.Wait()
	return guide.assemble(slices.Concat(runs[:]...), markers)
}

func (img *image) findStart(marker string) (candidate, error) {
	want := utf16.Encode([]rune(marker))
	var found candidate
	var head []uint16
	for table, pieces := range img.literals {
		for index, p := range pieces {
			if int(p.length) < len(want) || p.length > maxPiece || img.pool[p.offset] != byte(want[0]) {
				continue
			}
			if head = img.units(head[:0], p, 0, len(want)); !slices.Equal(head, want) {
				continue
			}
			text := img.text(p)
			switch {
			case strings.HasPrefix(text, found.text): // the marker alone is not a second copy
				found = candidate{text, table, index}
			case !strings.HasPrefix(found.text, text):
				return found, ErrAmbiguous
			}
		}
	}
	if found.text == "" {
		return found, missingMarker(marker)
	}
	return found, nil
}

func (img *image) unordered(first candidate) Text {
	text := Text{FromPieces: true, Unordered: true}
	for _, c := range img.candidates(first.table, first.index-reach, first.index+reach+1) {
		text.add(c.text+"\n\n", false)
	}
	return text
}

func (img *image) candidates(table, from, through int) []candidate {
	var all []candidate
	for index := max(from, 0); index <= min(through, len(img.literals[table])-1); index++ {
		if p := img.literals[table][index]; p.length <= maxPiece {
			all = append(all, candidate{img.text(p), table, index})
		}
	}
	return all
}

// bestRun returns the stretch of a table that holds most of the guide, with its neighbours.
// In the table of the first piece it is the stretch around that piece.
func (img *image) bestRun(table int, g *guide, first candidate) []candidate {
	type run struct{ from, through, score int }
	var best, current run
	for index, p := range img.literals[table] {
		if p.length < sampleLength || p.length > maxPiece {
			continue
		}
		score := 0
		if table == first.table && index == first.index {
			score = len(g.text) + maxPiece
		} else if g.mayHold(img.bytes(p), p) {
			if at, found := g.locate(img.text(p)); found {
				score = at.end - at.start
			}
		}
		if score == 0 {
			continue
		}
		if current.score == 0 || index-current.through > reach {
			current = run{from: index}
		}
		current.through, current.score = index, current.score+score
		if current.score > best.score {
			best = current
		}
	}
	if best.score == 0 {
		return nil
	}
	return img.candidates(table, best.from-reach, best.through+reach)
}
