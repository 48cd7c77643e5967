package rank

import (
	"iter"
	"math"
	"strings"
)

// term is the number of a word's stem, or of two neighbouring stems.
type term int32

// The terms that stand for no word of the notes.
const (
	filler  term = iota // says nothing of a subject, and does not part its neighbours
	unknown             // is in no entry
	firstTerm
)

const fillers = `a an the this that these those it its they them their you your we our i my one each every any all some
	other another own same such and or but so as if than then when while where which who what how why because unless until
	of to in on at by for from with without into over under after before about through between up out as via per
	is are was were be been being has have had do does did can could may might must should will would not no never
	now also only still just more most less too very again already instead longer sometimes usually there here
	use uses used using get gets make makes let lets keep keeps s t don doesn didn isn wasn couldn won e g
	added fixed changed improved updated removed true false claude
	set sets see https www com anthropics`

// keptApart has the words whose stem is also another word's: window, mode, Claude.
var keptApart = [][]string{{"Windows"}, {"mod", "mods"}, {"CLAUDE"}}

// maxRarity is that of one entry in 250. A rarer word is no surer sign of a shared subject.
const maxRarity = 5.5

// vocabulary numbers the terms of the notes, and counts the entries that have each.
type vocabulary struct {
	bySpelling, byStem map[string]term
	byPair             map[uint64]term
	terms              []termCount
	entries, texts     int32
	// isClosed is set once the due entries are read. Any other word is unknown, as no entry can share it.
	isClosed bool
}

type termCount struct {
	entries int32
	// lastText is the number of the last text that had the term.
	lastText int32
	isPair   bool
}

func newVocabulary() *vocabulary {
	v := &vocabulary{
		bySpelling: map[string]term{}, byStem: map[string]term{}, byPair: map[uint64]term{},
		terms: make([]termCount, firstTerm),
	}
	for _, word := range strings.Fields(fillers) {
		v.bySpelling[word] = filler
	}
	for _, spellings := range keptApart {
		own := v.add(false)
		for _, spelling := range spellings {
			v.bySpelling[spelling] = own
		}
	}
	return v
}

// occurrence is a term and the bytes of a text that spell it.
type occurrence struct {
	term       term
	start, end int
}

// scan yields the words and word pairs of a text.
func (v *vocabulary) scan(text string) iter.Seq[occurrence] {
	return func(yield func(occurrence) bool) {
		previous := occurrence{term: unknown}
		for start, end := range words(text) {
			if partsWords(text[previous.end:start]) {
				previous.term = unknown
			}
			word := occurrence{v.word(text[start:end]), start, end}
			if word.term == filler {
				previous.end = end
				continue
			}
			if !yield(word) {
				return
			}
			pair := v.pair(previous.term, word.term)
			if pair != unknown && !yield(occurrence{pair, previous.start, end}) {
				return
			}
			previous = word
		}
	}
}

// partsWords reports whether the text between two words keeps them from being a pair.
func partsWords(gap string) bool {
	return gap != " " && gap != "." && strings.ContainsAny(gap, ",;.()|")
}

func (v *vocabulary) word(spelling string) term {
	if t, known := v.bySpelling[spelling]; known {
		return t
	}
	lower := strings.ToLower(spelling)
	t, known := v.bySpelling[lower]
	if !known {
		t, known = v.byStem[stem(lower)]
	}
	switch {
	case known:
	case v.isClosed:
		t = unknown
	default:
		t = v.add(false)
		v.byStem[stem(lower)] = t
	}
	v.bySpelling[spelling] = t
	return t
}

// pair ignores the order of the two, as "hook matcher" is "matcher of a hook".
func (v *vocabulary) pair(a, b term) term {
	if a == unknown || b == unknown || a == b {
		return unknown
	}
	key := uint64(min(a, b))<<32 | uint64(max(a, b))
	t, known := v.byPair[key]
	switch {
	case known:
	case v.isClosed:
		t = unknown
	default:
		t = v.add(true)
		v.byPair[key] = t
	}
	return t
}

func (v *vocabulary) add(isPair bool) term {
	v.terms = append(v.terms, termCount{isPair: isPair})
	return term(len(v.terms) - 1)
}

// termsOf appends the terms of a text that the notes have too, each once.
func (v *vocabulary) termsOf(terms []term, text string) []term {
	v.texts++
	return v.moreTermsOf(terms, text)
}

// moreTermsOf goes on with the text that termsOf last began.
func (v *vocabulary) moreTermsOf(terms []term, text string) []term {
	for o := range v.scan(text) {
		if known := &v.terms[o.term]; o.term != unknown && known.lastText != v.texts {
			known.lastText = v.texts
			terms = append(terms, o.term)
		}
	}
	return terms
}

// wholeTerm is the term of a word, or of the last two words of a phrase. It is unknown if no entry has that.
func (v *vocabulary) wholeTerm(phrase string) term {
	whole := unknown
	for o := range v.scan(phrase) {
		if v.terms[o.term].isPair || !strings.Contains(phrase, " ") {
			whole = o.term
		}
	}
	return whole
}

// count takes in the terms of one entry.
func (v *vocabulary) count(terms []term) {
	v.entries++
	for _, t := range terms {
		v.terms[t].entries++
	}
}

// rarity is the logarithm of how many entries there are for one that has the term.
func (v *vocabulary) rarity(t term) float64 {
	return min(math.Log(float64(v.entries+1)/float64(max(v.terms[t].entries, 1))), maxRarity)
}

// weight halves a pair's rarity, as its words count too.
func (v *vocabulary) weight(t term) float64 {
	if v.terms[t].isPair {
		return v.rarity(t) / 2
	}
	return v.rarity(t)
}

// words yields where each run of ASCII letters starts and ends. The parts of a key or a variable are words of their
// own, as the notes say those in English. A proper name such as PreToolUse or PowerShell stays whole.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; end < len(text); {
			start := end
			for end < len(text) && isUpper(text[end]) {
				end++
			}
			isProper := end > start && (start == 0 || !isLower(text[start-1]))
			for end < len(text) && (isLower(text[end]) || isProper && isUpper(text[end])) {
				end++
			}
			if end == start {
				end++
			} else if !yield(start, end) {
				return
			}
		}
	}
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// stem cuts the endings that tell "compaction" from "compacts". It need not give a word, only the same for both.
func stem(word string) string {
	for _, ending := range []string{"s", "ly", "ing", "ed", "ion", "e", "y", "i"} {
		if short, found := strings.CutSuffix(word, ending); found && len(short) >= 3 {
			word = short
		}
	}
	if last := len(word) - 1; last >= 3 && word[last] == word[last-1] {
		return word[:last]
	}
	return word
}
