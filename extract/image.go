package extract

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"sync"
)

// image holds the string tables of a build without source (2.1.339 and later).
type image struct {
	start, loadAddress int64
	sections           [sectionCount]region
	pool               pool
	ranges             words
	// literals has one table per size class. One function's strings are neighbours in each.
	literals [tableCount]table
	// names is read only when asked for, as a text needs none of it.
	names func() ([]piece, error)
}

const (
	imageMagic      = "BUNAOT01"
	sectionRanges   = 12
	sectionPool     = 13
	sectionLiterals = 15
	sectionNames    = 17
	sectionCounts   = 22
	sectionCount    = 27
	tableCount      = 3

	referenceWide     = 0x01 << 24
	referenceToRanges = 0x08 << 24
	longLiteral       = 256
)

// Header offsets have moved between formats, so an unknown one is refused.
var knownFormats = []uint32{5, 6}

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
	img.pool = pool{b, img.sections[sectionPool]}
	img.names = sync.OnceValues(func() ([]piece, error) { return img.readNames(b) })
	if err := b.holds(img.pool.region); err != nil {
		return nil, err
	}
	return img, img.readLiterals(b)
}

// readLiterals reads section 15: n short literals, then references, then n hashes.
func (img *image) readLiterals(b *Build) error {
	counts, countsErr := b.read(region{img.sections[sectionCounts].offset, 16})
	ranges, rangesErr := b.read(img.sections[sectionRanges])
	section := img.sections[sectionLiterals]
	if err := cmp.Or(countsErr, rangesErr, b.holds(section)); err != nil {
		return err
	}
	total := int(words(counts).at(3))
	short := int(section.size/4) - total
	if short <= 0 || short >= total {
		return layoutError("the literal table's counts disagree")
	}
	data, err := b.read(region{section.offset, 4 * int64(total)})
	if err != nil {
		return err
	}
	img.ranges = ranges
	img.literals[0].packed = data[:4*short]
	img.addReferenced(data[4*short:])
	return nil
}

// addReferenced fills the tables of longer literals, in the order of their ranges.
func (img *image) addReferenced(references words) {
	const narrow, wide = 1, 2
	uses := make([]byte, img.ranges.len())
	for i := range references.len() {
		word := references.at(i)
		if at := int(word & 0xffffff); word&referenceToRanges != 0 && at < len(uses) {
			uses[at] |= narrow << (word & referenceWide >> 24)
		}
	}
	img.literals[1].pieces = make([]piece, 0, len(uses)-bytes.Count(uses, []byte{0}))
	for at, use := range uses {
		for _, form := range [...]byte{narrow, wide} {
			if use&form == 0 {
				continue
			}
			p, t := img.rangeAt(at), &img.literals[1]
			p.wide = form == wide
			if p.length >= longLiteral {
				t = &img.literals[2]
			}
			t.pieces = append(t.pieces, p)
		}
	}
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
		if p.end() <= img.pool.size {
			names = append(names, p)
		}
	}
	records := words(data)
	if img.loadAddress != 0 {
		poolAddress := uint32(img.loadAddress + img.pool.offset - img.start)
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
		p.wide = flags&referenceWide != 0
		if flags != 0 {
			add(p)
		}
	}
	return names, nil
}
