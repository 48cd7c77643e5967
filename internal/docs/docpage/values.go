package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// Values is all that an entry says of the values that its name takes.
type Values struct {
	// Allowed has those that a known form lists or offers.
	Allowed []string
	// Closed is set when the entry presents them as all that there are.
	Closed bool
	// Mentioned has the other code spans that stand in no negation, and may be values in a form that was not read.
	// Refused has those that do stand in one.
	Mentioned, Refused []string
	Passage            Sentence
}

const valueNouns = `(?:values?|options?|choices|modes?|levels?|types?|\w+s)`

var (
	// announcement is all the words of a clause before its list. The group captures a subject.
	announcement = lazy.Regexp(`(?i)^(?:(.*?) )??(?:also )?(?:(?:accepts|takes|supports|allows|` +
		`can be|must be|may be)` +
		`(?: set to| only| either| one of| the values?)*:?|(?:is )?(?:one of|either)(?: the \w+)?:?|choose(?: from| between)?` +
		`|(?:valid|allowed|accepted|available|supported|possible|permitted) ` + valueNouns + `(?::| are:?)` +
		`|(?:values|options|choices)(?::| are:?)|value is|type: (?:the )?string,?|type: object with(?: optional)?) `)
	// offer is all the words of a clause before a value that it says to set.
	offer = lazy.Regexp("(?i)^(?:set(?: it| this(?: \\w+)?)?(?: to)?|use|pass) `")
	// gloss is what may follow a value in a list.
	gloss     = lazy.Regexp(`^(?:$|,$| only$| \(| (?:to|for|so|when|if|in|as an alias) )`)
	typeUnion = lazy.Regexp(`^["'][\w-]+["'](?: \| (?:["'][\w-]+["']|undefined|null|None))+$`)
	// otherName is a flag, a path or a variable: entries list those too, but not as values.
	otherName = lazy.Regexp(`^(?:[-/$]\D|~/|\.\w|[A-Z][A-Z0-9]*_[A-Z0-9_]+)`)
	// listsNext stands for the list in the sentence that announces it.
	listsNext = lazy.Regexp(` (?:these|the following)(?: \w+)?:$`)

	listJoints = []string{", or ", ", and ", ", ", " or ", " and ", " | ", " / "}
	// ownOpenings start a sentence whose subject is left out, and so is the entry: "Overrides `x`".
	ownOpenings = english.NewWordSet("A Takes Overrides Equivalent")
	// additives offer something beyond a list.
	additives = english.NewWordSet(`also too well other others more additional custom own any plus adds add
		accepted allowed valid`)
	valueHeaders = english.NewWordSet("type values value options allowed accepted valid")
)

const refusals = english.Negation | english.Ending

// Values reads a list or a table under the entry, the lists in its clauses, and the values that it offers one by one.
func (e Definition) Values() Values {
	r := valueReader{entry: e}
	r.readBullets()
	sentences := e.sentences()
	for i, s := range sentences {
		if scan.HasPrefix(s.column, "example", "default") {
			continue
		}
		// After a sentence about another name, "it" may be that one.
		r.afterAnother = i > 0 && e.subject().HasAnother(sentences[i-1].words) && !ownOpenings[firstWord(sentences[i-1].words)]
		r.readSentence(s)
	}
	if len(r.glossed) > 1 { // one word that opens a clause is as likely another key or a program
		r.allow(r.glossed)
	}
	if r.Passage.Text == "" {
		r.Passage = e.Passage()
	}
	r.Mentioned = Without(r.Mentioned, r.Allowed)
	r.Closed = r.isListed && !r.isOpen && len(Without(r.likely, r.Allowed)) == 0 || r.refusesOthers
	return r.Values
}

type valueReader struct {
	Values
	entry Definition
	// glossed has the words that open a clause on what they do, and likely those that closely follow the list.
	glossed, likely                               []string
	isListed, isOpen, refusesOthers, afterAnother bool
	isOnlyDescribed                               bool
	listBlock                                     int
}

func (r *valueReader) allow(values []string) {
	for _, value := range values {
		r.Allowed = append(r.Allowed, Without([]string{value}, r.Allowed)...)
	}
}

func (r *valueReader) list(values []string, passage Sentence, block int) {
	r.allow(values)
	if !r.isListed {
		r.isListed, r.Passage, r.listBlock = true, r.entry.quoting(passage), block
	}
}

func isLiteral(word string) bool {
	return word == "true" || word == "false" || strings.Trim(word, "0123456789") == ""
}

func (r *valueReader) readSentence(s ownSentence) {
	lower := strings.ToLower(s.words)
	r.refusesOthers = r.refusesOthers || strings.Contains(lower, "any other value") && english.Has(lower, refusals)
	text := english.Asserted(s.words)
	for i, clause := range english.Clauses(text) {
		wasListed, allowed := r.isListed, len(r.Allowed)
		if !english.OpensWithCondition(text) {
			r.readClause(clause, s, s.opens && i == 0)
		}
		plain := english.Before(clause, refusals)
		if english.Has(clause, refusals) && !strings.Contains(plain, ",") && !offer().MatchString(clause) {
			plain = "" // "The values `a` and `b` are rejected"
		}
		if len(r.Allowed) == allowed && r.entry.Blocks[s.block].Label != "Scope" {
			explains := len(Without(spansIn(plain), r.Allowed)) < len(spansIn(plain))
			r.isOpen = r.isOpen || wasListed && s.block == r.listBlock && english.HasWord(plain, additives) && !explains
			r.withdraw(clause)
		}
		r.Mentioned, r.Refused = append(r.Mentioned, spansIn(plain)...), append(r.Refused, spansIn(clause[len(plain):])...)
		if r.isListed && (s.block == r.listBlock || wasListed && strings.Contains(clause, "accept")) {
			r.likely = append(r.likely, slices.DeleteFunc(spansIn(plain), func(span string) bool {
				return !english.IsEveryday(span) && !isLiteral(span) || span == r.entry.Name
			})...)
		}
	}
}

func spansIn(text string) []string {
	spans := markdown.CodeSpans(text)
	for i, span := range spans {
		spans[i] = strings.Trim(span, `"'`)
	}
	return spans
}

// readClause takes describes for the entry's own description, which may end in its values: "How strong: `a` or `b`".
func (r *valueReader) readClause(clause string, s ownSentence, describes bool) {
	describes = describes && s.block <= 1 && r.entry.Blocks[s.block].Label != "Scope"
	if lead := offer().FindString(clause); lead != "" {
		if s.block <= 1 { // further down, it may be a field of something else
			r.readOffer(clause[len(lead)-1:], lead)
		}
		return
	}
	candidates := []string{r.announced(clause)}
	label, rest := english.Cut(clause, ": ", ", either ", ", one of ")
	if describes && rest != "" && namesOneThing(label) {
		candidates = append(candidates, rest[2:], r.announced(rest[2:]))
	}
	for _, remark := range english.Remarks(clause) {
		switch {
		case !describes || !namesOneThing(remark.Before) || strings.Contains(remark.Before, ", "):
		case remark.After == "":
			candidates = append(candidates, remark.Text, r.announced(remark.Text))
		case strings.HasPrefix(remark.After, " or a"):
			candidates = append(candidates, remark.Text+","+remark.After)
		}
	}
	if describes && (s.column == "" || valueHeaders[firstWord(s.column)] || r.entry.describes(s.column)) {
		candidates = append(candidates, clause)
	}
	for i, candidate := range candidates {
		run := readRun(candidate, strings.HasPrefix(clause, "Type: object"))
		if len(run.values) > 1 || len(run.values) == 1 && i == 0 {
			adds := strings.Contains(strings.ToLower(strings.TrimSuffix(clause, candidate)), "also ")
			r.isOpen = r.isOpen || run.isOpen || adds && !r.isListed
			if i == 0 && r.isOnlyDescribed && !adds {
				// An announced list outranks one that only ends the description.
				r.Allowed, r.isListed, r.isOpen = nil, false, true
			}
			r.isOnlyDescribed = i > 0 && !r.isListed && !valueHeaders[firstWord(s.column)]
			r.list(run.values, s.Sentence, s.block)
			return
		}
	}
	if s.block <= 1 {
		r.readGlossed(clause)
	}
}

// announced returns the rest of a clause that opens by announcing the entry's own values, or nothing.
func (r *valueReader) announced(clause string) string {
	match := announcement().FindStringSubmatch(clause)
	if match == nil {
		return ""
	}
	if subject := match[1]; subject == "" || r.entry.subject().Is(subject) && !r.afterAnother {
		if rest := r.announced(clause[len(match[0]):]); rest != "" {
			return rest // "Type: string, one of …"
		}
		return clause[len(match[0]):]
	}
	return ""
}

// readOffer reads "Set to `a` or `b` to …, or `c` to …". After a bare "Set", a name is another key and no value.
func (r *valueReader) readOffer(rest, lead string) {
	saysTo := strings.HasSuffix(lead, " to `")
	if r.afterAnother && strings.Contains(lead, " it ") {
		return
	}
	inEffect := false // past the first values, in the words on what they do
	for _, part := range english.Split(rest, listJoints...) {
		value, after, isValue := leadingSpan(strings.TrimPrefix(strings.TrimPrefix(part.Text, "set "), "to "))
		isKey := english.LooksLikeName(value) || strings.Contains(value, ":") || strings.HasPrefix(after, " to `")
		setsAnother := !saysTo && (isKey || scan.HasPrefix(after, " to the ", " for the `"))
		isOffered := isValue && !setsAnother && gloss().MatchString(after)
		hasPurpose := scan.HasPrefix(after, " to ", " for ")
		switch {
		case !isOffered && !inEffect:
			return
		case !inEffect, isOffered && strings.HasPrefix(part.Joint, ", ") && hasPurpose:
			r.allow([]string{value})
		}
		inEffect = inEffect || after != ""
	}
}

// readGlossed notes a value that opens a clause and is followed by what it does: "`tap` is the town's".
func (r *valueReader) readGlossed(clause string) {
	if english.Has(clause, refusals) {
		clause, _ = english.Cut(clause, ", ")
	}
	for _, part := range english.Split(clause, ", or ", ", and ", ", ") {
		value, after, isValue := leadingSpan(part.Text)
		isQuoted := strings.HasPrefix(part.Text, "`\"")
		isCurrent := !english.Has(after, refusals) && (!english.TellsOfChange(after) || english.OpensWithCondition(after))
		if !isValue || !strings.HasPrefix(after, " ") || !isCurrent || value == r.entry.Name {
			return
		}
		if isQuoted || value == strings.ToLower(value) && !english.LooksLikeName(value) {
			r.glossed = append(Without(r.glossed, []string{value}), value)
		}
	}
}

// Without compares spellings, as a setting would: "on" is not true.
func Without(all, removed []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(value string) bool {
		return slices.ContainsFunc(removed, func(other string) bool { return english.Fold(value) == english.Fold(other) })
	})
}
