package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
	"reverify/internal/names"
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
		kept remains compatibility backward backwards current currently versions releases builds - .`)
)

var (
	// successor ends the part of a clause that retires a name, and starts on what took its place, or why.
	successor = []string{", ", ": ", " (", "] ", " - ", " — ", " in favor of ", " by ", " to `", " because ", " alias "}
	// harmless has words that retirements use and that would read as a condition or as the past.
	harmless = strings.NewReplacer("[", "", " with older releases", "", " with older versions", "",
		" on current version", " in current version", " or later", "", " and later", "")
	leadingDate = lazy.Regexp(`(?i)^(?:as of|since|in|from|starting (?:in|with)) ` + versionWords + `(?: or later)?,? `)
	formerName  = lazy.Regexp("(?i)\\b(?:previously|formerly|renamed from|replaces|deprecated|legacy|removed|" +
		"(?:older|former|old) name)(?: (?:called|named|the|name|known as))*:? `?$")
	useInstead = lazy.Regexp("(?i)^(?:(?:please )?(?:use|set|prefer) (?:the )?`[^`]+`(?: \\w+)? instead" +
		"(?: of (?:it|this \\w+))?|(?:legacy|old|former) (?:alias|name|spelling) (?:for|of) `.*" +
		"|(?:only )?(?:kept|retained|accepted|exists|remains) .{0,20}compatibility.*)$")
)

// Standing returns the worst that the entry says of its name, and the sentence that says it.
func (e Definition) Standing() (Standing, Sentence) {
	head := e.Blocks[0]
	if len(head.Section) > 1 && english.Has(firstWord(head.Section[len(head.Section)-1]), english.Ending) {
		return Retired, e.Passage()
	}
	if e.isListedAsPast() {
		return InDoubt, e.quoting(Sentence{e.lead + " " + head.Text, head.Line})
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
	if strings.HasSuffix(e.lead, ":") && english.Has(e.lead, english.Condition) {
		return min(worst, InDoubt), passage // a list of cases says what becomes of the name in one of them
	}
	return worst, passage
}

// isListedAsPast reports whether the heading, the lead-in or the header above a row or an item puts its names in doubt.
func (e Definition) isListedAsPast() bool {
	head := e.Blocks[0]
	if head.Kind == markdown.Heading {
		return false
	}
	var above []string
	if strings.HasSuffix(e.lead, ":") || speaksOfRemoval(e.lead) {
		above = append(above, e.lead)
	}
	if len(head.Section) > 1 {
		above = append(above, head.Section[len(head.Section)-1])
	}
	if head.Kind == markdown.Row {
		above = append(above, head.Header[nameColumn(head)])
	}
	return slices.ContainsFunc(above, func(text string) bool {
		return english.OpensInPast(text) ||
			english.Has(text, english.Ending|english.Future) && !english.Has(text, english.Condition)
	})
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// label returns the heading or the cell that has the name.
func (e Definition) label() string {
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
func (e Definition) describes(column string) bool {
	return len(e.Blocks[0].Cells) == 2 || describingHeaders[firstWord(column)]
}

// StandingInProse returns what a sentence outside any entry says of a name that it has. Only a plain clause shows that
// the name is in use.
func StandingInProse(text, name string) Standing {
	at := names.Index(text, name)
	switch lead := text[max(at-40, 0):max(at, 0)]; {
	case formerName().MatchString(lead):
		return Retired
	case scan.HasSuffix(strings.ToLower(lead), "old `", "older `", "former `"): // it may be what follows that is old
		return InDoubt
	}
	for _, clause := range english.Clauses(text) {
		undated := leadingDate().ReplaceAllString(clause, "")
		head, _ := english.Cut(undated, successor...)
		at := names.Index(undated, name)
		if at < 0 {
			continue
		}
		if standing := standingIn(clause, english.Subject(name)); at < len(head) && standing != InUse {
			return standing
		}
		isDenied := english.Has(undated, refusals) && !english.Has(undated, english.Condition)
		if isDenied || english.TellsOfChange(english.Current(undated)) && !requirement().MatchString(undated) {
			return InDoubt
		}
	}
	return InUse
}

// ShowsInUse reports whether a sentence outside any entry speaks of the name in the present, and leaves it in use.
func ShowsInUse(text, name string) bool {
	return names.Has(english.Current(text), name) && StandingInProse(text, name) == InUse && !speaksOfRemoval(text)
}

// speaksOfRemoval is true of a sentence that says something went away, which may include any name that it has.
func speaksOfRemoval(text string) bool {
	return slices.ContainsFunc(english.Cues(text, english.Ending), func(cue english.Cue) bool {
		return scan.HasSuffix(" "+text[:cue.Start], " was ", " were ", " been ")
	})
}

func standingIn(sentence string, subject english.Subject) Standing {
	undated := leadingDate().ReplaceAllString(strings.TrimPrefix(sentence, "("), "")
	if opening, rest := english.Cut(undated, ", "); onlySaysSet(opening) {
		undated = strings.TrimPrefix(rest, ", ")
	}
	if english.OpensWithCondition(undated) {
		return InUse
	}
	worst := InUse
	for i, clause := range english.Clauses(undated) {
		isOutright := i == 0 || !english.Has(sentence, english.Condition|english.Past)
		if isOutright && retires(harmless.Replace(clause), subject) {
			return Retired
		}
		if !leavesInUse(clause, subject) || useInstead().MatchString(clause) && i == 0 {
			worst = InDoubt
		}
	}
	return worst
}

// retires reports whether the whole clause says that the subject is out of use.
func retires(clause string, subject english.Subject) bool {
	head, rest := english.Cut(strings.TrimSuffix(clause, ")"), successor...)
	words := english.Grammar(head)
	isDated := slices.ContainsFunc(words, isVersion)
	if !isDated && english.OpensWithCondition(rest) && !strings.HasPrefix(rest, " in favor") {
		return false
	}
	if strings.HasPrefix(rest, " by ") && !scan.HasPrefix(rest, " by `", " by Claude Code") {
		return false // "ignored by subagents"
	}
	hasUse := false
	for i, word := range words {
		hasUse = hasUse || useWords[word.Text]
		isKnown := useWords[word.Text] || endWords[word.Text] || linkWords[word.Text]
		// With a date, "the standalone `x` command" is that command, and no case of it.
		isEpithet := isDated && i == 1 && words[0].Text == "the" && strings.HasPrefix(head[word.End:], " `"+string(subject)+"`")
		if !isKnown && !isEpithet && !isAmongSubjects(head, word, subject) {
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
