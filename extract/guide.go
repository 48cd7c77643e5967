package extract

import (
	"encoding/binary"
	"index/suffixarray"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"reverify/internal/base/chain"
)

// guide is an earlier text, indexed to tell where a piece belongs.
type guide struct {
	text  string
	index *suffixarray.Index
	// samples is a Bloom filter of every run of sampleLength characters. It rules out nearly all of a build's
	// 150,000 strings without decoding them, which is most of the work of a scan.
	samples []uint64
}

// A changed piece is placed by its shingles: runs of shingleLength bytes, one every shingleStep.
const shingleLength, shingleStep = 24, 4

func newGuide(text string) *guide {
	// At least 16 bits a sample keep false hits rare, however long the text is.
	g := &guide{text: text, index: suffixarray.New([]byte(text)), samples: make([]uint64, 1<<bits.Len(uint(len(text)/4)))}
	low := make([]byte, 0, len(text))
	var units [2]uint16
	for _, r := range text {
		for _, unit := range utf16.AppendRune(units[:0], r) {
			low = append(low, byte(unit))
		}
	}
	for i := 0; i+sampleLength <= len(low); i++ {
		word, mask := g.sample(low[i:])
		*word |= mask
	}
	return g
}

// sample hashes the low bytes of sampleLength characters to five bits of one word.
func (g *guide) sample(low []byte) (word *uint64, mask uint64) {
	const mix = 0x9e3779b97f4a7c15
	hash := binary.LittleEndian.Uint64(low) * mix
	hash = (hash ^ hash>>32 ^ binary.LittleEndian.Uint64(low[8:])) * mix
	hash = (hash ^ hash>>32 ^ uint64(binary.LittleEndian.Uint32(low[16:]))) * mix
	mask = 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63) | 1<<(hash>>40&63) | 1<<(hash>>34&63)
	return &g.samples[hash>>16&uint64(len(g.samples)-1)], mask
}

// mayHold tests a few samples of a string. A short one must match from its start; a
// longer one may have been edited anywhere, so some of its samples are enough.
func (g *guide) mayHold(data []byte, p piece) bool {
	last := p.length - sampleLength
	steps := min(last/64+last/128, 8)
	if steps == 0 && !p.wide { // nearly all strings
		word, mask := g.sample(data)
		return *word&mask == mask
	}
	hits := g.hits(data, 0, p.wide)
	for i := range steps {
		hits += g.hits(data, last*(i+1)/steps, p.wide)
	}
	return hits > (steps+1)/4
}

// hits is 1 if the guide may have the sample that starts at a character of a string.
func (g *guide) hits(data []byte, at uint32, wide bool) uint32 {
	sample := data[at:]
	if wide {
		var narrowed [sampleLength]byte
		for i := range narrowed {
			narrowed[i] = data[2*(int(at)+i)]
		}
		sample = narrowed[:]
	}
	if word, mask := g.sample(sample); *word&mask == mask {
		return 1
	}
	return 0
}

// occurrences returns where text starts in the guide, in order.
func (g *guide) occurrences(text string) []int {
	starts := g.index.Lookup([]byte(text), -1)
	slices.Sort(starts)
	return starts
}

// stretch is a byte range of the guide.
type stretch struct{ start, end int }

// locate finds a piece exactly, or by the shingles that it still shares with the guide.
func (g *guide) locate(text string) (stretch, bool) {
	if strings.TrimSpace(text) == "" {
		return stretch{}, false
	}
	if starts := g.occurrences(text); len(starts) > 0 {
		return stretch{starts[0], starts[0] + len(text)}, true
	}
	if len(text) < 2*shingleLength {
		return stretch{}, false
	}
	hits := withoutStrays(chain.Longest(g.sharedShingles([]byte(text)), func(h hit) int { return h.guide }))
	if len(hits) == 0 || 10*shingleStep*len(hits) < 3*(len(text)-shingleLength) {
		return stretch{}, false
	}
	from, to := hits[0], hits[len(hits)-1]
	for from.piece > 0 && from.guide > 0 && text[from.piece-1] == g.text[from.guide-1] {
		from = hit{from.piece - 1, from.guide - 1}
	}
	for to.piece < len(text) && to.guide < len(g.text) && text[to.piece] == g.text[to.guide] {
		to = hit{to.piece + 1, to.guide + 1}
	}
	for !utf8.RuneStart(g.text[from.guide]) && from.guide+1 < to.guide {
		from.guide++
	}
	for to.guide < len(g.text) && !utf8.RuneStart(g.text[to.guide]) && to.guide > from.guide {
		to.guide--
	}
	return stretch{from.guide, to.guide}, true
}

// hit is a shingle's offset in a piece and in the guide.
type hit struct{ piece, guide int }

// sharedShingles returns those that the guide has once, or that continue the one before.
func (g *guide) sharedShingles(text []byte) []hit {
	hits := make([]hit, 0, len(text)/shingleStep)
	next := len(g.text)
	for i := 0; i+shingleLength <= len(text); i += shingleStep {
		shingle := text[i : i+shingleLength]
		if next+shingleLength > len(g.text) || g.text[next:next+shingleLength] != string(shingle) {
			next = g.onlyPlaceOf(shingle)
		}
		if next < len(g.text) {
			hits, next = append(hits, hit{i, next}), next+shingleStep
		}
	}
	return hits
}

// onlyPlaceOf returns the guide's length unless it has the shingle exactly once.
func (g *guide) onlyPlaceOf(shingle []byte) int {
	isASCII := slices.Max(shingle) < utf8.RuneSelf // only then are its bytes its characters
	if isASCII && g.hits(shingle, 0, false) == 0 {
		return len(g.text)
	}
	if starts := g.index.Lookup(shingle, 2); len(starts) == 1 {
		return starts[0]
	}
	return len(g.text)
}

// withoutStrays drops a few hits at either end that lie far from the rest: a phrase
// that a new sentence shares with another part of the text.
func withoutStrays(hits []hit) []hit {
	const few, far = 12, 200
	jumps := func(i int) bool { return hits[i].guide-hits[i-1].guide > hits[i].piece-hits[i-1].piece+far }
	for i := min(few, len(hits)/2); i > 0; i-- {
		if jumps(i) {
			hits = hits[i:]
			break
		}
	}
	for i := max(len(hits)-few, (len(hits)+1)/2, 1); i < len(hits); i++ {
		if jumps(i) {
			return hits[:i]
		}
	}
	return hits
}
