package extract

import (
	"encoding/binary"
	"hash/maphash"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// guide is an earlier text, indexed to tell where a piece belongs.
type guide struct {
	text string
	// samples is a Bloom filter of every run of sampleLength characters.
	// It rules out nearly all of a build's 150,000 strings without decoding them.
	samples [1 << 14]uint64
	// shingles is a hash table of each run of shingleLength bytes: its offset plus one,
	// negated if it repeats. A map would take six times the memory, which is slow to fill.
	shingles []int32
}

const shingleLength = 24

func newGuide(text string) *guide {
	g := &guide{text: text, shingles: make([]int32, 2*len(text)+1)}
	low := make([]byte, 0, len(text))
	for _, unit := range utf16.Encode([]rune(text)) {
		low = append(low, byte(unit))
	}
	for i := 0; i+sampleLength <= len(low); i++ {
		word, bits := sampleBits(low[i:])
		g.samples[word] |= bits
	}
	for i := 0; i+shingleLength <= len(text); i++ {
		if cell := g.cellOf(text[i : i+shingleLength]); *cell == 0 {
			*cell = int32(i + 1)
		} else if *cell > 0 {
			*cell = -*cell
		}
	}
	return g
}

var shingleSeed = maphash.MakeSeed()

// cellOf returns a shingle's cell, or the empty one that it would take.
func (g *guide) cellOf(shingle string) *int32 {
	for i := maphash.String(shingleSeed, shingle); ; i++ {
		cell := &g.shingles[i%uint64(len(g.shingles))]
		if *cell == 0 || strings.HasPrefix(g.text[max(*cell, -*cell)-1:], shingle) {
			return cell
		}
	}
}

// sampleBits hashes the low bytes of sampleLength characters to three bits of one word.
func sampleBits(low []byte) (word, bits uint64) {
	const mix = 0x9e3779b97f4a7c15
	hash := binary.LittleEndian.Uint64(low) * mix
	hash = (hash ^ hash>>32 ^ binary.LittleEndian.Uint64(low[8:])) * mix
	hash = (hash ^ hash>>32 ^ uint64(binary.LittleEndian.Uint32(low[16:]))) * mix
	return hash >> 50, 1<<(hash>>44&63) | 1<<(hash>>38&63) | 1<<(hash>>32&63)
}

// mayHold tests a few samples of a string. A short one must match from its start; a
// longer one may have been edited anywhere, so some of its samples are enough.
func (g *guide) mayHold(data []byte, p piece) bool {
	last := int(p.length) - sampleLength
	count := min(1+last/64+last/128, 9)
	hits := 0
	var narrowed [sampleLength]byte
	for i := range count {
		at := last * i / max(count-1, 1)
		sample := data[at:]
		if p.wide {
			for j := range narrowed {
				narrowed[j] = data[2*(at+j)]
			}
			sample = narrowed[:]
		}
		if word, bits := sampleBits(sample); g.samples[word]&bits == bits {
			hits++
		}
	}
	return hits > count/4
}

// placement is the range of the guide that a piece stands for.
type placement struct {
	start, end int
	candidate
}

// locate finds a piece exactly, or by the shingles that it still shares with the guide.
func (g *guide) locate(text string) (placement, bool) {
	if start := strings.Index(g.text, text); start >= 0 {
		return placement{start: start, end: start + len(text)}, strings.TrimSpace(text) != ""
	}
	if len(text) < 2*shingleLength {
		return placement{}, false
	}
	const step = 4
	var hits []hit
	for i := 0; i+shingleLength <= len(text); i += step {
		if cell := *g.cellOf(text[i : i+shingleLength]); cell > 0 {
			hits = append(hits, hit{i, int(cell) - 1})
		}
	}
	hits = withoutStrays(inOrder(hits))
	if len(hits) == 0 || 10*step*len(hits) < 3*(len(text)-shingleLength) {
		return placement{}, false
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
	return placement{start: from.guide, end: to.guide}, true
}

// hit is a shingle's offset in a piece and in the guide.
type hit struct{ piece, guide int }

// inOrder keeps the longest chain of hits that advance in both texts.
func inOrder(hits []hit) []hit {
	var tails []int
	parents := make([]int, len(hits))
	for i, h := range hits {
		length := sort.Search(len(tails), func(k int) bool { return hits[tails[k]].guide >= h.guide })
		if length > 0 {
			parents[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, 0)
		}
		tails[length] = i
	}
	chain := make([]hit, len(tails))
	if len(tails) > 0 {
		for k, i := len(tails)-1, tails[len(tails)-1]; k >= 0; k, i = k-1, parents[i] {
			chain[k] = hits[i]
		}
	}
	return chain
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
