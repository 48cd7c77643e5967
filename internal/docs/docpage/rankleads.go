package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/english"
)

var (
	rankCue = lazy.Regexp(`(?i)\b(?:order|precedence|overrides?|priority|priorities|hierarchy|highest|lowest|` +
		`first (?:match|of|one|that|available|source)|wins|evaluate[sd]|resolv(?:es|ed)|falls back)\b`)
	strongCue = lazy.Regexp(`(?i)\b(?:order of (?:precedence|priority)|(?:precedence|priority) order|in this order|` +
		`highest to lowest|lowest to highest|highest (?:\w+ )?first)\b`)
	lowestFirst = lazy.Regexp(`(?i)\b(?:(?:lowest|weakest)(?: \w+)? (?:to (?:highest|strongest)|first)|` +
		`(?:increasing|ascending) (?:order of )?(?:precedence|priority)|later \w*\s?(?:overrid|win|take)|` +
		`last (?:\w+ ){0,4}wins|(?:least|broadest)\b.{0,20} to most)`)
	highestFirst = lazy.Regexp(`(?i)\b(?:highest|strongest|most)\b.{0,20}\b(?:to (?:lowest|weakest|least)|first)\b`)

	// turningWords may turn an order round. Outside a known form, they leave its direction unread.
	turningWords = english.NewWordSet(`last lowest weakest least ascending increasing reverse reversed bottom previous
		preceding subsequent final later alphabetical alphabetically arbitrary random`)
	// rankingWords are all that may follow the words that announce a ranking, in their sentence.
	rankingWords = english.NewWordSet(`highest lowest strongest weakest most least first last to from priority precedence
		order of is are as follows and the a one that these set applies apply wins win match matching source sources step
		stops stop at uses used takes finds found it decides available location listed below following in with specific
		later earlier entries override overrides overriding ones , : . ( ) -`)
	// placeWords speak of places in the list.
	placeWords = english.NewWordSet("above below before after next down up")
)

// isTurnedBelow reports whether the sentence under a list says that its other end wins.
func isTurnedBelow(fromList []markdown.Block) bool {
	below := slices.IndexFunc(fromList, func(b markdown.Block) bool { return b.List == 0 && b.Depth == 0 })
	if below < 0 || fromList[below].Kind != markdown.Paragraph {
		return false
	}
	first, _ := english.Cut(fromList[below].Text, ". ")
	return lowestFirst().MatchString(first) && !strings.HasSuffix(first, ":") // that one leads to the next list
}

// leadIn returns the heading and the paragraph that introduce a list or a table. It is not current if they date it.
func leadIn(before []markdown.Block, first markdown.Block) (lead string, isCurrent bool) {
	var now []string
	// A heading alone does not make a ranking of a list that a sentence introduces as something else.
	above := blockAbove(before, first).Text
	if len(first.Section) > 0 && (rankCue().MatchString(above) || !strings.HasSuffix(above, ":")) {
		now = append(now, first.Section[len(first.Section)-1]+".")
	}
	isCurrent = true
	for _, s := range sentence.Split(above) {
		current := english.Current(s)
		now = append(now, current)
		isCurrent = !strings.HasSuffix(s, ":") || current != "" && announcesPlainly(current)
	}
	return strings.Join(now, " "), isCurrent
}

// announcesPlainly reports whether a sentence ranks for everyone and today, and adds nothing unknown to its cue.
func announcesPlainly(text string) bool {
	cues := rankCue().FindAllStringIndex(text, -1)
	if cues == nil {
		return true
	}
	cue := strongCue().FindStringIndex(text)
	if cue == nil {
		cue = cues[len(cues)-1]
	}
	return holdsForAll(text[:cue[0]]) && english.HasOnly(text[cue[1]:]+".", rankingWords) && !deniesOrder(text)
}

// holdsForAll reads the words that lead up to an order. "When several are set," is the case that any order is for.
func holdsForAll(lead string) bool {
	opening, main := english.Cut(lead, ", ")
	if conditionWords[strings.ToLower(firstWord(opening))] {
		lead = strings.TrimPrefix(main, ", ")
	}
	isScoped := main != "" && english.OpensWithCondition(lead) && !rankCue().MatchString(opening)
	return !isScoped && !english.TellsOfChange(lead) && !english.OpensInPast(lead)
}

// deniesOrder is true of "in no particular order" and "no longer in this order".
func deniesOrder(text string) bool {
	return strings.Contains(text, "any order") || slices.ContainsFunc(english.Cues(text, refusals), func(c english.Cue) bool {
		denied, _ := english.Cut(text[c.End:], ", ", "; ")
		return rankCue().MatchString(denied) && !rankCue().MatchString(text[:c.Start])
	})
}

// direction reads which end of an order wins, and is not known if the words may turn it round in some other way.
func direction(lead string) (reversed, known bool) {
	if lowestFirst().MatchString(lead) {
		return true, true
	}
	turns := slices.ContainsFunc(english.Grammar(lead), func(t english.Token) bool { return turningWords[t.Text] })
	// "Each overrides the one before" is about places in the list.
	turns = turns || english.HasWord(lead, placeWords) && beats().MatchString(lead) && !strings.Contains(lead, "higher")
	return false, !turns || highestFirst().MatchString(lead)
}
