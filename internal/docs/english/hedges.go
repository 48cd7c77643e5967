package english

import (
	"slices"
	"strings"
	"sync"
)

// Hedge is a set of ways in which words fall short of a plain statement about today.
type Hedge uint8

// The hedges. The last, another subject, depends on whose entry it is: see Subject.
const (
	Negation Hedge = 1 << iota
	Ending         // something was so, and has stopped
	Past
	Future
	Condition
	Example

	AnyHedge = Negation | Ending | Past | Future | Condition | Example
)

// cueWords is written in the words of Grammar. A phrase with ^ counts only where it opens a clause.
var cueWords = map[Hedge]string{
	Negation: `not, no, never, neither, nor, nothing, none, cannot, t, except, excluding, other than, apart from,
		aside from, besides, anything but, instead of, rather than, unlike, invalid, unsupported, unrecognized, illegal,
		disallowed, forbidden, prohibited, banned, reserved, rejected, rejects, refused, refuses, avoid, fails, fail`,
	Ending: `no longer, anymore, any more, any longer, no effect, no - op, does nothing, removed, deprecated,
		retired, discontinued, obsolete, dropped, withdrawn, sunset, gone, defunct, unused, inert, ignored, ignore,
		ignores, disregarded, disregards, stopped, ceased, renamed, replaced by, replaced with, superseded, phased out,
		now called, now named, now known as`,
	Past: `before V, prior to V, until V, through V, earlier than V, older than V, below V, up to V, including V,
		V through, V to V, V - V, V and V, V and earlier, V or earlier, V and older, V or older, V and before,
		V or before, V and below, earlier versions, earlier releases, earlier claude code, older versions,
		older releases, older claude code, older builds, previous versions, previous releases, prior versions,
		past versions, predate, predates, formerly, originally, historically, in the past, until recently, ^previously,
		was previously, were previously, it previously, renamed from, ^up from, ^down from, defaulted, default was,
		limit was, cap was, ^was, previous default, old default, former default, previous limit, old limit,
		former limit, previous name, old name, former name, it used to, this used to, which used to, code used to,
		used to be, used to default, used to accept, default changed from`,
	Future: `future release, future version, future update, later release, next release, next major, upcoming, planned,
		proposed, not yet, coming soon, will soon, will eventually, will become, will change, is going to, in the future`,
	Condition: `if, when, whenever, unless, while, only, otherwise, where, once, until, depending, provided that,
		as long as, sometimes, usually, typically, normally, may, might, would`,
	Example: `for example, for instance, e . g, such as, ^example, ^examples, ^say, ^like, ^suppose`,
}

type phrase struct {
	words Tokens
	opens bool
	hedge Hedge
}

// phrases has the cues by their first word, the longest first.
var phrases = sync.OnceValue(func() map[string][]phrase {
	byFirst := map[string][]phrase{}
	for hedge, list := range cueWords {
		for cue := range strings.SplitSeq(list, ",") {
			cue, opens := strings.CutPrefix(strings.TrimSpace(cue), "^")
			p := phrase{opens: opens, hedge: hedge}
			for word := range strings.FieldsSeq(cue) {
				p.words = append(p.words, Token{Text: word})
			}
			byFirst[p.words[0].Text] = append(byFirst[p.words[0].Text], p)
		}
	}
	for _, all := range byFirst {
		slices.SortFunc(all, func(a, b phrase) int { return len(b.words) - len(a.words) })
	}
	return byFirst
})

// Cue is the words that make a hedge, by their place in the text.
type Cue struct {
	Hedge      Hedge
	Start, End int
}

// Cues returns those of the wanted hedges, in order. Code spans and compounds such as "read-only" hold none.
func Cues(text string, wanted Hedge) []Cue {
	words := Grammar(text)
	var cues []Cue
	for i := 0; i < len(words); i++ {
		if i > 0 && words[i-1].Text == "-" && words[i-1].End == words[i].Start {
			continue
		}
		opens := i == 0 || strings.Contains("(;,:.", words[i-1].Text)
		for _, p := range phrases()[words[i].Text] {
			if !words[i:].StartsWith(p.words) || p.opens && !opens {
				continue
			}
			if p.hedge&wanted != 0 {
				cues = append(cues, Cue{p.hedge, words[i].Start, words[i+len(p.words)-1].End})
			}
			i += len(p.words) - 1
			break
		}
	}
	return cues
}

// Has reports whether text has one of the hedges.
func Has(text string, hedges Hedge) bool { return len(Cues(text, hedges)) > 0 }

// Before returns the text up to the first of the hedges.
func Before(text string, hedges Hedge) string {
	if cues := Cues(text, hedges); len(cues) > 0 {
		return text[:cues[0].Start]
	}
	return text
}

var (
	scopeWords = NewWordSet("on in for with without under inside outside within during after at from across via")
	wholeScope = NewWordSet("all every any both")
)

// OpensWithCondition reports whether text starts by saying where or when it holds: "if…", "on Windows", "only…".
func OpensWithCondition(text string) bool {
	text = strings.TrimLeft(text, " ,(")
	words := Grammar(text)
	if len(words) > 1 && scopeWords[words[0].Text] && words[1].Text != "by" { // not "on by default"
		return !wholeScope[words[1].Text] || Has(text, Negation|Condition)
	}
	cues := Cues(text, Condition)
	return len(cues) > 0 && cues[0].Start == 0 || strings.HasPrefix(text, "except ")
}

// Current returns a sentence without what it says of the past or the future.
func Current(sentence string) string { return without(sentence, Past|Future) }

// Asserted returns what a sentence states as true now: Current, without the examples.
func Asserted(sentence string) string { return without(Current(sentence), Example) }

func without(text string, hedges Hedge) string {
	// Each turn removes one cue, and real sentences have a few. The rest of a longer one is not read.
	const maxCues = 20
	for range maxCues {
		cues := Cues(text, hedges)
		if len(cues) == 0 {
			return text
		}
		text = cues[0].removeFrom(text)
	}
	return Before(text, hedges)
}

// removeFrom drops the words that the cue governs.
func (c Cue) removeFrom(text string) string {
	masked := maskCode(text)
	before := masked[:c.Start]
	open := strings.LastIndexByte(before, '(')
	if open <= strings.LastIndexByte(before, ')') {
		if c.Hedge == Example {
			example, rest := Cut(text[c.Start:], "; ")
			if field := strings.Index(example, " (default"); field >= 0 {
				rest = example[field:] + rest
			}
			return strings.TrimRight(text[:c.Start], ",;: ") + rest
		}
		return text[:c.clauseStart(masked)]
	}
	inside, _, _ := strings.Cut(masked[c.End:], ")")
	after := text[min(c.End+len(inside)+1, len(text)):]
	switch separator := strings.LastIndexAny(before, ";,"); {
	case separator > open:
		return text[:separator] + ")" + after
	case open == len(before)-1 && inside == "" && c.Hedge != Example:
		return text[:max(strings.LastIndex(before, "; "), 0)] // "(before v2.1.9)" dates the clause that it is in
	}
	return strings.TrimSpace(text[:open]) + after
}

// clauseStart returns where the words begin that a cue of time dates.
func (c Cue) clauseStart(masked string) int {
	before, after := masked[:c.Start], masked[c.End:]
	clause := max(strings.LastIndex(before, "; "), strings.LastIndex(before, ", but "),
		strings.LastIndex(before, ", while "), 0)
	comma := strings.LastIndex(before, ", ")
	if comma <= clause || strings.Contains(after, ",") {
		return clause
	}
	// "…, or 5 before v2.1.9" and "…, up from 5" are thoughts of their own, and leave the clause before them alone.
	lead := strings.Fields(before[comma+2:])
	isAlternative := len(lead) > 0 && len(lead) <= 3 && (lead[0] == "or" || lead[0] == "and" || lead[0] == "as")
	if isAlternative || len(lead) == 0 && strings.Trim(after, ". ") != "" {
		return comma
	}
	return clause
}

// GainsHedge reports whether a text has more cues of some hedge than it had. An example takes nothing away.
func GainsHedge(before, after string) bool {
	gained := map[Hedge]int{}
	for _, cue := range Cues(before, AnyHedge) {
		gained[cue.Hedge]--
	}
	for _, cue := range Cues(after, AnyHedge&^Example) {
		gained[cue.Hedge]++
		if gained[cue.Hedge] > 0 {
			return true
		}
	}
	return false
}
