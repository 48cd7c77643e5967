package rank

import (
	"iter"
	"math"
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// term is a word's stem, or two neighbouring stems. Those are sorted, as "hook matcher" is "matcher of a hook".
type term struct{ stem, neighbour string }

// fillers say nothing of a subject, and do not part their neighbours.
var fillers = english.NewWordSet(`a an the this that these those it its they them their you your we our i my one each every any all some
	other another own same such and or but so as if than then when while where which who what how why because unless until
	of to in on at by for from with without into over under after before about through between up out as via per
	is are was were be been being has have had do does did can could may might must should will would not no never
	now also only still just more most less too very again already instead longer sometimes usually there here
	use uses used using get gets make makes let lets keep keeps s t don doesn didn isn wasn couldn won e g
	added fixed changed improved updated removed true false claude
	set sets see https www com anthropics`)

// keptApart has the stems of the words that would else be taken for window, mode and Claude.
var keptApart = map[string]string{"Windows": "Windows", "mod": "Mod", "mods": "Mod", "CLAUDE": "CLAUDE"}

// spelledTerms yields the words and word pairs of a text, each with the text that spells it. A pair comes before its
// last word, as it says more.
func spelledTerms(text string) iter.Seq2[term, string] {
	return func(yield func(term, string) bool) {
		previous, previousStart, gapStart := "", 0, 0
		for start, end := range words(text) {
			if gap := text[gapStart:start]; gap != " " && gap != "." && strings.ContainsAny(gap, ",;.()|") {
				previous = ""
			}
			gapStart = end
			word := stem(text[start:end])
			if word == "" {
				continue
			}
			pair := term{min(previous, word), max(previous, word)}
			if previous != "" && previous != word && !yield(pair, text[previousStart:end]) {
				return
			}
			if !yield(term{stem: word}, text[start:end]) {
				return
			}
			previous, previousStart = word, start
		}
	}
}

// withTerms appends the terms of a text that are not there yet.
func withTerms(terms []term, text string) []term {
	for t := range spelledTerms(text) {
		if !slices.Contains(terms, t) {
			terms = append(terms, t)
		}
	}
	return terms
}

func termsOf(text string) []term { return withTerms(nil, text) }

// maxRarity is that of one entry in 250. A rarer word is no surer sign of a shared subject.
const maxRarity = 5.5

// sample counts the entries that have each term of the due ones.
type sample struct {
	entries int
	having  map[term]int
}

// weight is a term's rarity: the logarithm of how many entries there are for one that has it.
// A pair has half of that, as its words count too.
func (s sample) weight(t term) float64 {
	rarity := min(math.Log(float64(s.entries+1)/float64(max(s.having[t], 1))), maxRarity)
	if t.neighbour != "" {
		return rarity / 2
	}
	return rarity
}

// words yields where each run of ASCII letters starts and ends. The parts of a key or a variable are words of their
// own, as the notes say those in English. A proper name such as PreToolUse or PowerShell stays whole.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; end < len(text); {
			start := end
			for end < len(text) && scan.IsUpper(text[end]) {
				end++
			}
			isProper := end > start && (start == 0 || !scan.IsLower(text[start-1]))
			for end < len(text) && (scan.IsLower(text[end]) || isProper && scan.IsUpper(text[end])) {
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

// stem cuts the endings that tell "compaction" from "compacts". It need not give a word, only the same for both.
// A filler has none.
func stem(word string) string {
	if own, isKeptApart := keptApart[word]; isKeptApart {
		return own
	}
	if word = strings.ToLower(word); fillers[word] {
		return ""
	}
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
