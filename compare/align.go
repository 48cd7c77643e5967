package compare

import (
	"strings"

	"reverify/internal/base/chain"
)

// link ties a byte range of the old text to the range that stands for it in the
// new one. The links of an alignment cover both texts, in order.
type link struct {
	oldStart, oldEnd, newStart, newEnd int
	kind                               linkKind
}

type linkKind int

const (
	same     linkKind = iota // the same words, or only white space
	reworded                 // one sentence, with some words changed
	replaced                 // whole sentences added, removed or both
)

type pair struct{ old, updated int }

const (
	minSimilarity = 0.45
	maxPairings   = 40_000
)

func align(before, after string) []link {
	old, updated := splitSentences(before), splitSentences(after)
	var links []link
	var at link
	previous := pair{-1, -1}
	between := func(next pair, oldEnd, newEnd int) {
		gap := link{at.oldEnd, oldEnd, at.newEnd, newEnd, same}
		if next.old > previous.old+1 || next.updated > previous.updated+1 {
			gap.kind = replaced
		}
		links = append(links, gap)
	}
	for _, p := range pairSentences(old, updated) {
		o, u := old[p.old], updated[p.updated]
		between(p, o.start, u.start)
		at, previous = link{o.start, o.end, u.start, u.end, same}, p
		if o.key != u.key {
			at.kind = reworded
		}
		links = append(links, at)
	}
	between(pair{len(old), len(updated)}, len(before), len(after))
	return links
}

// pairSentences anchors on sentences that occur once on each side, which keeps
// long texts linear, and diffs what lies between the anchors.
func pairSentences(old, updated []sentence) []pair {
	var pairs []pair
	from := pair{}
	for _, anchor := range append(uniqueAnchors(old, updated), pair{len(old), len(updated)}) {
		if anchor != from {
			pairs = append(pairs, shift(pairByDiff(old[from.old:anchor.old], updated[from.updated:anchor.updated]), from)...)
		}
		pairs = append(pairs, anchor)
		from = pair{anchor.old + 1, anchor.updated + 1}
	}
	return pairs[:len(pairs)-1]
}

func shift(pairs []pair, by pair) []pair {
	for i := range pairs {
		pairs[i] = pair{pairs[i].old + by.old, pairs[i].updated + by.updated}
	}
	return pairs
}

// uniqueAnchors returns the longest in-order chain of sentences unique to both sides.
func uniqueAnchors(old, updated []sentence) []pair {
	inOld, inUpdated := positions(old), positions(updated)
	var candidates []pair
	for i, s := range old {
		if j, found := inUpdated[s.key]; found && j >= 0 && inOld[s.key] >= 0 {
			candidates = append(candidates, pair{i, j})
		}
	}
	return chain.Longest(candidates, func(p pair) int { return p.updated })
}

// positions maps each sentence to its index, or to -1 if it repeats.
func positions(sentences []sentence) map[string]int {
	index := make(map[string]int, len(sentences))
	for i, s := range sentences {
		if _, repeats := index[s.key]; repeats {
			i = -1
		}
		index[s.key] = i
	}
	return index
}

func pairByDiff(old, updated []sentence) []pair {
	var pairs []pair
	at := pair{}
	for _, h := range append(hunks(keys(old), keys(updated)), hunk{len(old), len(old), len(updated), len(updated)}) {
		for ; at.old < h.oldStart; at = (pair{at.old + 1, at.updated + 1}) {
			pairs = append(pairs, at)
		}
		pairs = append(pairs, shift(pairBySimilarity(old[h.oldStart:h.oldEnd], updated[h.newStart:h.newEnd]), at)...)
		at = pair{h.oldEnd, h.newEnd}
	}
	return pairs
}

func keys(sentences []sentence) []string {
	all := make([]string, len(sentences))
	for i, s := range sentences {
		all[i] = s.key
	}
	return all
}

// pairBySimilarity picks the in-order pairs with the most words in common.
func pairBySimilarity(old, updated []sentence) []pair {
	if size := len(old) * len(updated); size == 0 || size > maxPairings {
		return nil
	}
	bags := make([]wordBag, len(updated))
	for j, s := range updated {
		bags[j] = bagOf(s.key)
	}
	best := make([][]float64, len(old)+1)
	best[len(old)] = make([]float64, len(updated)+1)
	for i := len(old) - 1; i >= 0; i-- {
		best[i] = make([]float64, len(updated)+1)
		bag := bagOf(old[i].key)
		for j := len(updated) - 1; j >= 0; j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1])
			if score := bag.similarity(bags[j]); score >= minSimilarity {
				best[i][j] = max(best[i][j], score+best[i+1][j+1])
			}
		}
	}
	var pairs []pair
	for i, j := 0, 0; i < len(old) && j < len(updated); {
		switch best[i][j] {
		case best[i+1][j]:
			i++
		case best[i][j+1]:
			j++
		default:
			pairs = append(pairs, pair{i, j})
			i, j = i+1, j+1
		}
	}
	return pairs
}

type wordBag map[string]bool

func bagOf(text string) wordBag {
	bag := wordBag{}
	for _, word := range splitWords(strings.ToLower(text)) {
		if r := []rune(word)[0]; classOf(r) == classWord || r >= '\u4e00' {
			bag[word] = true
		}
	}
	return bag
}

func (a wordBag) similarity(b wordBag) float64 {
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}
