package docpage

import (
	"slices"
	"strings"

	"reverify/claims/internal/english"
	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

// Standing is whether a name is still in use.
type Standing int

// The standings, from the best to the worst.
const (
	InUse Standing = iota
	// InDoubt is for words that hedge the name itself, in no form that the reader knows.
	InDoubt
	// Retired is for a name that is removed, renamed, deprecated or without effect, with no condition.
	Retired
)

// A clause retires a name only if it has no other words than these. Any other may be a condition or another subject.
var (
	useWords = english.NewWordSet(`use used uses read reads support supported supports honor honored honors honoured
		recognize recognized recognizes accept accepted accepts work works exist exists available apply applies needed
		consulted consults respect respected respects parsed checked functional implemented effect anything`)
	endWords = english.NewWordSet(`no not t longer anymore any more op nothing removed deprecated retired discontinued
		obsolete dropped withdrawn gone defunct unused inert ignored ignores stopped renamed replaced superseded`)
	linkWords = english.NewWordSet(`it its this the a an is was are were has have had been does do doesn isn aren don
		now and but still claude code for of to in as since from V setting value entirely completely silently always
		kept remains compatibility backward backwards current currently versions releases - .`)
)

var (
	// successor ends the part of a clause that retires a name, and starts on what took its place, or why.
	successor = []string{", ", ": ", " (", "] ", " - ", " — ", " in favor of ", " by ", " to `", " because ", " alias "}
	// harmless has words that retirements use and that would read as a condition or as the past.
	harmless = strings.NewReplacer("[", "", " with older releases", "", " with older versions", "",
		" on current version", " in current version", " or later", "", " and later", "")
	leadingDate = lazy.Regexp(`(?i)^(?:as of|since|in|from|starting (?:in|with)) ` + versionWords + `(?: or later)?,? `)
	formerName  = lazy.Regexp("(?i)\\b(?:previously|formerly|renamed from|replaces|deprecated|legacy|removed|older|" +
		"former|old)(?: (?:called|named|the|name|known as))*:? `?$")
	useInstead = lazy.Regexp("(?i)^(?:(?:please )?(?:use|set|prefer) (?:the )?`[^`]+`(?: \\w+)? instead" +
		"(?: of (?:it|this \\w+))?|(?:legacy|old|former) (?:alias|name|spelling) (?:for|of) `.*" +
		"|(?:only )?(?:kept|retained|accepted|exists|remains) .{0,20}compatibility.*)$")
)

// Standing returns the worst that the entry says of its name, and the sentence that says it.
func (e Entry) Standing() (Standing, Sentence) {
	head := e.Blocks[0]
	if len(head.Section) > 1 && english.Has(firstWord(head.Section[len(head.Section)-1]), english.Ending) {
		return Retired, e.Passage()
	}
	for _, remark := range english.Remarks(e.label()) {
		if retires(remark.Text, e.subject()) {
			return Retired, e.Passage()
		}
	}
	// Further down a long section, "it" and "this field" may be something else.
	const leadBlocks = 4
	worst, passage := InUse, e.Passage()
	isDescribed := false
	for _, s := range e.sentences() {
		isDetail := s.block > 0 && head.Kind == markdown.Item || s.block >= leadBlocks
		if isDetail || head.Kind == markdown.Row && !e.describes(s.column) {
			continue
		}
		standing := standingIn(s.words, e.subject())
		isOfAnotherTime := s.words != "" && english.Current(s.words) == "" && head.Kind != markdown.Heading
		if !isDescribed && isOfAnotherTime || isTooLong(s.Text) {
			standing = max(standing, InDoubt)
		}
		isDescribed = true
		if standing > worst {
			worst, passage = standing, e.quoting(s.Sentence)
		}
	}
	return worst, passage
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// label returns the heading or the cell that has the name.
func (e Entry) label() string {
	switch head := e.Blocks[0]; head.Kind {
	case markdown.Row:
		return head.Cells[nameColumn(head)]
	case markdown.Heading:
		return head.Text
	}
	return ""
}

var describingHeaders = english.NewWordSet("description purpose status notes note what use meaning details")

// describes tells a row's description from a cell of a matrix, where "not supported" holds for one column.
func (e Entry) describes(column string) bool {
	return len(e.Blocks[0].Cells) == 2 || describingHeaders[firstWord(column)]
}

// StandingInProse returns what a sentence outside any entry says of a name that it has.
func StandingInProse(text, name string) Standing {
	at := english.NameIndex(text, name)
	if at >= 0 && formerName().MatchString(text[max(at-40, 0):at]) {
		return Retired
	}
	worst := InUse
	for _, clause := range english.Clauses(text) {
		head, _ := english.Cut(leadingDate().ReplaceAllString(clause, ""), successor...)
		if english.NameIndex(head, name) >= 0 {
			worst = max(worst, standingIn(clause, english.Subject(name)))
		}
	}
	return worst
}

// SpeaksOfRemoval is true of a sentence that says something went away, which may include any name that it has.
func SpeaksOfRemoval(text string) bool {
	return slices.ContainsFunc(english.Cues(text, english.Ending), func(cue english.Cue) bool {
		verb, _ := strings.CutSuffix(text[:cue.Start], " ")
		return slices.Contains([]string{"was", "were", "been"}, verb[strings.LastIndexByte(verb, ' ')+1:])
	})
}

func standingIn(sentence string, subject english.Subject) Standing {
	if !mayHedgeName(sentence) {
		return InUse
	}
	sentence = harmless.Replace(strings.TrimPrefix(sentence, "("))
	undated := leadingDate().ReplaceAllString(sentence, "")
	if english.OpensWithCondition(undated) {
		return InUse
	}
	worst := InUse
	for i, clause := range english.Clauses(undated) {
		for _, remark := range english.Remarks(clause) {
			isOnSubject := !strings.ContainsAny(remark.Before, "`,")
			if isOnSubject && (retires(remark.Text, subject) || casts(remark.Text, subject)) {
				worst = InDoubt
			}
		}
		switch {
		case retires(clause, subject) && (i == 0 || !english.Has(sentence, english.Condition|english.Past)):
			return Retired
		case casts(clause, subject), useInstead().MatchString(clause) && i == 0:
			worst = InDoubt
		}
	}
	return worst
}

// mayHedgeName is false of the many sentences in which no form below can be found.
func mayHedgeName(sentence string) bool {
	isMark := func(word english.Token) bool { return word.Text == "this" || isVersion(word) }
	return english.Has(sentence, refusals|english.Future) || slices.ContainsFunc(english.Grammar(sentence), isMark) ||
		useInstead().MatchString(english.Clauses(sentence)[0])
}

// retires reports whether the whole clause says that the subject is out of use.
func retires(clause string, subject english.Subject) bool {
	head, rest := english.Cut(strings.TrimSuffix(clause, ")"), successor...)
	words := english.Grammar(head)
	isDated := slices.ContainsFunc(words, isVersion)
	if !isDated && english.OpensWithCondition(rest) && !strings.HasPrefix(rest, " in favor") {
		return false
	}
	if strings.HasPrefix(rest, " by ") && !strings.HasPrefix(rest, " by `") && !strings.HasPrefix(rest, " by Claude Code") {
		return false // "ignored by subagents"
	}
	hasUse := false
	for _, word := range words {
		hasUse = hasUse || useWords[word.Text]
		isKnown := useWords[word.Text] || endWords[word.Text] || linkWords[word.Text]
		if !isKnown && !isAmongSubjects(head, word, subject) {
			return false
		}
	}
	return english.Has(head, english.Ending) || hasUse && english.Has(head, english.Negation)
}

// isAmongSubjects reports whether a word stands for the subject, or lists it with others before the verb.
func isAmongSubjects(clause string, word english.Token, subject english.Subject) bool {
	subjects := english.Before(clause, english.Ending|english.Negation)
	isListed := word.Text == english.CodeWord || english.KindWords[word.Text]
	return subject.Is(clause[word.Start:word.End]) ||
		isListed && word.End <= len(subjects) && english.Names(subjects, string(subject))
}

func isVersion(word english.Token) bool { return word.Text == english.VersionWord }

// plainWords can be all that a clause says of its subject, and leave it in use.
var plainWords = english.NewWordSet(`required optional experimental set sets added introduced new requires needs
	changed updated write writes validate need true false default defaults on off`)

// casts reports whether a clause casts doubt on the subject itself, with no condition.
func casts(clause string, subject english.Subject) bool {
	head, rest := english.Cut(clause, successor...)
	if english.Has(head, english.Condition) || english.OpensWithCondition(rest) {
		return false
	}
	const doubts = english.Ending | english.Future
	for _, cue := range english.Cues(head, doubts) {
		before, after := head[:cue.Start], head[cue.End:]
		isSubject := len(content(before, subject)) == 0 && !strings.Contains(before, "Claude Code")
		isObject := len(content(before, subject)) == 0 && strings.HasSuffix(after, " it")
		isOwn := isSubject || isObject || pointsToSelf(before) || pointsToSelf(after)
		if isOwn && !isNarrowed(after) && !english.Has(head, english.Past) {
			return true
		}
	}
	if deniesSelf(head, subject) {
		return true
	}
	// One or two words that the reader does not know are all that is said of the name: "Axed in v2.1.9".
	unknown := content(head, subject)
	words := english.Grammar(head)
	isStatement := strings.HasPrefix(head, "This ") || strings.HasPrefix(head, "Claude Code ")
	isMarked := isStatement && pointsToSelf(head) && rest == "" || slices.ContainsFunc(words, isVersion)
	isPlain := slices.ContainsFunc(words, func(word english.Token) bool {
		isOtherCode := word.Text == english.CodeWord && !subject.Is(head[word.Start:word.End])
		return plainWords[word.Text] || useWords[word.Text] || isOtherCode
	})
	return isMarked && !isPlain && len(unknown) > 0 && len(unknown) <= 2 && !english.Has(head, english.Past)
}

var bareNegations = english.NewWordSet("not no never t")

// deniesSelf is true of a negation with nothing but the subject to apply to: "pays no attention to it".
func deniesSelf(clause string, subject english.Subject) bool {
	cues := english.Cues(clause, english.Negation)
	if len(cues) == 0 || english.Has(clause, english.Past) || strings.HasPrefix(clause, "Don") {
		return false
	}
	before, cue, after := clause[:cues[0].Start], clause[cues[0].Start:cues[0].End], clause[cues[0].End:]
	said := content(after, subject)
	isPlain := slices.ContainsFunc(said, func(word string) bool { return plainWords[word] || word == english.CodeWord })
	hasOtherObject := strings.Contains(after, " the ")
	if !bareNegations[strings.ToLower(cue)] || len(said) > 2 || isPlain || hasOtherObject {
		return false
	}
	if strings.HasSuffix(after, " it") || pointsToSelf(after) && strings.HasPrefix(before, "Claude Code ") {
		return len(content(before, subject)) <= 2
	}
	isSubject := strings.HasPrefix(before, "It ") || strings.HasPrefix(before, "Setting it ") || pointsToSelf(before)
	return isSubject && len(content(before+after, subject)) <= 2 && !isNarrowed(after)
}

// isNarrowed reports whether the words after a cue go on to say where it holds, other than from which version.
func isNarrowed(after string) bool {
	words := english.Grammar(after)
	return slices.ContainsFunc(words, func(word english.Token) bool {
		return english.OpensWithCondition(after[word.Start:]) && !leadingDate().MatchString(after[word.Start:]+" ")
	})
}

// pointsToSelf reports whether text has "this variable" or the like.
func pointsToSelf(text string) bool {
	words := english.Grammar(text)
	at := slices.IndexFunc(words, func(word english.Token) bool { return word.Text == "this" })
	return at >= 0 && (at == len(words)-1 || english.KindWords[words[at+1].Text])
}

// content returns the words of text that neither link nor stand for the subject.
func content(text string, subject english.Subject) []string {
	var words []string
	for _, word := range english.Grammar(text) {
		if !linkWords[word.Text] && !useWords[word.Text] && !subject.Is(text[word.Start:word.End]) {
			words = append(words, word.Text)
		}
	}
	return words
}
