package extract

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"unicode/utf16"

	"golang.org/x/sync/errgroup"
)

// image holds the string tables of a build without source (2.1.339 and later).
type image struct {
	start, loadAddress int64
	sections           [sectionCount]region
	pool               []byte
	ranges             words
	// literals has one table per size class. One function's strings are neighbours in each.
	literals [3][]piece
}

const (
	imageMagic      = "BUNAOT01"
	sectionRanges   = 12
	sectionPool     = 13
	sectionLiterals = 15
	sectionNames    = 17
	sectionCounts   = 22
	sectionCount    = 27

	referenceWide     = 0x01 << 24
	referenceToRanges = 0x08 << 24
	longLiteral       = 256
)

// Header offsets have moved between formats, so an unknown one is refused.
var knownFormats = []uint32{5, 6}

// piece is a string in the pool. Its offset is in bytes and its length in characters.
type piece struct {
	offset, length uint32
	wide           bool
}

func (p piece) size() int64 {
	if p.wide {
		return 2 * int64(p.length)
	}
	return int64(p.length)
}

func (b *Build) readImage() (*image, error) {
	p, err := b.payload()
	if err != nil {
		return nil, err
	}
	header, err := b.read(region{p.image.offset, 112 + 8*sectionCount})
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(header, []byte(imageMagic)) {
		return nil, layoutError("the image is not where its record says; the file may be half replaced")
	}
	if format := words(header).at(18); !slices.Contains(knownFormats, format) {
		return nil, layoutError("image format %d is not among the known %v", format, knownFormats)
	}
	img := &image{start: p.image.offset, loadAddress: int64(binary.LittleEndian.Uint64(header[56:]))}
	for i := range img.sections {
		img.sections[i] = words(header).region(28+2*i, img.start)
	}
	pool := img.sections[sectionPool]
	if err := b.holds(pool); err != nil {
		return nil, err
	}
	// Filling fresh memory is most of the time that a scan takes, so all processors share it.
	const share = 2 << 20
	img.pool = make([]byte, pool.size)
	var reading errgroup.Group
	for at := int64(0); at < pool.size; at += share {
		reading.Go(func() error {
			_, err := b.readInto(img.pool[at:], region{pool.offset + at, min(share, pool.size-at)})
			return err
		})
	}
	return img, cmp.Or(img.readLiterals(b), reading.Wait())
}

// readLiterals reads section 15: n short literals, then references, then n hashes.
func (img *image) readLiterals(b *Build) error {
	table, tableErr := b.read(img.sections[sectionLiterals])
	counts, countsErr := b.read(region{img.sections[sectionCounts].offset, 16})
	ranges, rangesErr := b.read(img.sections[sectionRanges])
	if err := cmp.Or(tableErr, countsErr, rangesErr); err != nil {
		return err
	}
	img.ranges = ranges
	literals, total := words(table), int(words(counts).at(3))
	short := literals.len() - total
	if short <= 0 || short >= total {
		return layoutError("the literal table's counts disagree")
	}
	img.literals[0] = make([]piece, short)
	for i := range short {
		word := literals.at(i)
		img.literals[0][i] = piece{offset: word >> 7, length: word & 127}
	}
	var references []uint32
	for i := short; i < total; i++ {
		if word := literals.at(i); word&referenceToRanges != 0 {
			references = append(references, word<<8|word&referenceWide>>24)
		}
	}
	slices.Sort(references)
	for _, reference := range slices.Compact(references) {
		p := img.rangeAt(int(reference >> 8))
		p.wide = reference&1 != 0
		class := 1
		if p.length >= longLiteral {
			class = 2
		}
		img.literals[class] = append(img.literals[class], p)
	}
	for _, class := range img.literals {
		for _, p := range class {
			if int64(p.offset)+p.size() > img.sections[sectionPool].size {
				return layoutError("a string lies outside the pool")
			}
		}
	}
	return nil
}

func (img *image) rangeAt(i int) piece {
	if word := img.ranges.at(i); word&255 != 0 {
		return piece{offset: word >> 8, length: word & 255}
	}
	return piece{offset: img.ranges.at(i + 1), length: img.ranges.at(i + 2)}
}

// readNames reads section 17, the identifiers and the strings that functions share.
func (img *image) readNames(b *Build) ([]piece, error) {
	data, err := b.read(img.sections[sectionNames])
	if err != nil {
		return nil, err
	}
	names := make([]piece, 0, len(data)/8)
	add := func(p piece) {
		if int64(p.offset)+p.size() <= int64(len(img.pool)) {
			names = append(names, p)
		}
	}
	records := words(data)
	if img.loadAddress != 0 {
		poolAddress := uint32(img.loadAddress + img.sections[sectionPool].offset - img.start)
		for i := 0; i+5 < records.len(); i += 6 {
			add(piece{records.at(i+2) - poolAddress, records.at(i + 1), records.at(i+4)&4 == 0})
		}
		return names, nil
	}
	for i := 0; i+1 < records.len(); i += 2 {
		word, flags := records.at(i), records.at(i+1)
		p := piece{offset: word >> 8, length: word & 255}
		if p.length == 0 {
			p = img.rangeAt(int(word >> 8))
		}
		if p.wide = flags&referenceWide != 0; flags != 0 {
			add(p)
		}
	}
	return names, nil
}

func (img *image) bytes(p piece) []byte { return img.pool[p.offset : int64(p.offset)+p.size()] }

// units appends count UTF-16 code units of p, from its character at.
func (img *image) units(to []uint16, p piece, at, count int) []uint16 {
	data := img.bytes(p)
	for i := at; i < at+count; i++ {
		if p.wide {
			to = append(to, binary.LittleEndian.Uint16(data[2*i:]))
		} else {
			to = append(to, uint16(data[i]))
		}
	}
	return to
}

func (img *image) text(p piece) string {
	return string(utf16.Decode(img.units(nil, p, 0, int(p.length))))
}
