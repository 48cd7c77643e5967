package english

import (
	"slices"
	"strings"

	"reverify/internal/base/scan"
)

// The sets below are word classes of the grammar, and not phrases of the docs, so that new wording stays in them.
var (
	// timeWords place a statement in time: a version, the past tense, and the words for then, now and later.
	timeWords = NewWordSet(`V was were did wasn weren didn been now nowadays today soon yet lately recently
		historical outdated future`)
	// ageWords describe something that has had its day, or has not had it yet.
	ageWords     = NewWordSet("legacy old former obsolete vestigial leftover reserved historical")
	releaseWords = NewWordSet("versions releases builds")
	determiners  = NewWordSet("the a an this these those that its their your each every all any both no some")
	pronouns     = NewWordSet("it they you we there")
	contrasts    = NewWordSet("but though although however whereas instead elsewhere else")
	prepositions = NewWordSet(`on in for with without under inside outside within during after before at from across via
		by to of per as than save except through over between among against`)
	linkingWords = NewWordSet("that which who whose what whether is are has have does do can will")
)

// HasWord reports whether text has one of the words outside its code.
func HasWord(text string, set WordSet) bool {
	return slices.ContainsFunc(Grammar(text), func(word Token) bool { return set[word.Text] })
}

// HasOnly reports whether text has words, and none but these.
func HasOnly(text string, set WordSet) bool {
	words := Grammar(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word Token) bool { return !set[word.Text] })
}

// TellsOfChange reports whether text is about another time, or sets today against one. The docs say what holds in the
// simple present, so such words mean that something was or will be otherwise.
func TellsOfChange(text string) bool {
	words := Grammar(text)
	for i, word := range words {
		isParticiple := scan.HasSuffix(word.Text, "ed", "en") || word.Text == "gone"
		isPerfect := i > 0 && (words[i-1].Text == "has" || words[i-1].Text == "have") && isParticiple
		isToday := i > 0 && words[i-1].Text == "current" && releaseWords[word.Text]
		if timeWords[word.Text] || isPerfect || isToday {
			return true
		}
	}
	return Has(text, Past|Future)
}

// IsPlain reports whether text states something outright: with no hedge, no contrast and no word of change.
func IsPlain(text string) bool {
	return !Has(text, AnyHedge) && !HasContrast(text) && !TellsOfChange(text)
}

// OpensInPast reports whether text starts with a word of age, or with a verb in the past tense: "Warmed the pot".
func OpensInPast(text string) bool {
	words := Grammar(text)
	if len(words) > 1 && words[0].Text == "the" {
		words = words[1:]
	}
	return len(words) > 1 && (ageWords[words[0].Text] ||
		strings.HasSuffix(words[0].Text, "ed") && (words[1].Text == "the" || words[1].Text == "whether"))
}

// HasContrast reports whether text sets something against what went before.
func HasContrast(text string) bool { return HasWord(text, contrasts) }

// TakesBack reports whether a clause points to the one before it, and says that it has changed or is not so.
func TakesBack(clause string) bool {
	clause, _ = Cut(clause, ". ", "; ", ", ")
	words := Grammar(clause)
	pointsBack := len(words) > 0 && (words[0].Text == "this" || words[0].Text == "that")
	isArrival := scan.Contains(clause, "require", "added")
	return pointsBack && !Has(clause, Condition) && (TellsOfChange(clause) && !isArrival || Has(clause, Ending))
}

// Head cuts a noun phrase where a preposition, a verb or a clause starts: "the flag" and "in the desktop app".
func Head(phrase string) (head, rest string) {
	words := Grammar(Mask(phrase))
	for i, word := range words {
		isCompound := i > 0 && words[i-1].Text == "-" || strings.HasPrefix(phrase[word.End:], "-")
		// Only a verb, or the s of "the user's", ends in s and has a noun phrase straight after it.
		isVerb := strings.HasSuffix(word.Text, "s") && word.Text != "s" && !determiners[word.Text] && i+1 < len(words) &&
			(determiners[words[i+1].Text] || words[i+1].Text == CodeWord)
		if i > 0 && !isCompound && (isVerb || prepositions[word.Text] || linkingWords[word.Text] || contrasts[word.Text]) {
			return strings.TrimRight(phrase[:word.Start], ", "), phrase[word.Start:]
		}
	}
	return phrase, ""
}

var (
	negations     = NewWordSet("not no never t cannot nothing neither nor rather instead stopped")
	vouchingWords = NewWordSet("note so means")
	otherTenses   = []string{" was ", " were ", " been ", " once ", " will ", " will be "}
)

// IsReported reports whether the words that lead up to a statement put it in a clause that the sentence may not vouch
// for: "some say that the pot…". A "that" with no subject after it only describes a noun.
func IsReported(text string) bool {
	lead := Grammar(text)
	for i, word := range lead {
		next := lead[min(i+1, len(lead)-1)].Text
		hasSubject := determiners[next] || pronouns[next] || next == CodeWord || next == "claude"
		isVouched := i == 0 || vouchingWords[lead[i-1].Text]
		if word.Text == "whether" || word.Text == "that" && hasSubject && !isVouched {
			return true
		}
	}
	return false
}

// States reports whether a sentence itself says the words from start to end. It does not if their
// clause denies, limits or reports them, or if the sentence goes on to take them back.
func States(text string, start, end int) bool {
	const reach = 1000 // bytes, which keeps an endless block quick
	before, after := text[max(start-reach, 0):start], text[end:min(len(text), end+reach)]
	if strings.Count(before, "`")%2 == 1 { // they start inside code
		before += "`"
	}
	if strings.Count(after, "`")%2 == 1 {
		after = "`" + after
	}
	clauses := Split(before, ". ", "; ", ": ", ", ", " and ", " but ", " | ", " unless ", " when ", " if ")
	lead := clauses[len(clauses)-1].Text
	rest, next := Cut(after, ". ", "; ", " | ")
	rest = Current(rest)
	ending, _ := Cut(rest, ", ")
	isEnded := len(Grammar(ending)) <= 3 && Has(ending, Ending)
	_, remark, _ := strings.Cut(ending, " (")
	givesAnother := HasAmount(remark) && TellsOfChange(remark) ||
		strings.HasPrefix(rest[len(ending):], ", but ") && HasAmount(rest)
	isTakenBack := givesAnother || TellsOfChange(rest[len(ending):]) || TakesBack(strings.TrimLeft(next, ".; "))
	_, limit, _ := strings.Cut(ending, " only ")
	isLimited := OpensWithCondition(limit) || strings.HasPrefix(lead, "Only ")
	isDenied := HasWord(lead, negations) || OpensInPast(lead+" …") || scan.HasSuffix(lead, otherTenses...)
	return !isDenied && !IsReported(lead) && !isEnded && !isLimited && !isTakenBack
}
