package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/release"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

const (
	versionWords = `(?:Claude Code )?(?:CLI )?(?:version )?v?(` + release.Pattern + `)`
	arrivalWords = `(?:requires?|needs?|(?:(?:is|are|was|were) )?(?:added|introduced|new|available|supported) ` +
		`(?:in|since|from|as of)|since) ` + versionWords + `(?:\+| or later| and later| or newer)?`
)

var (
	// arrival is a clause that dates its subject, which the first group captures.
	arrival = lazy.Regexp(`(?i)^(?:(.*?),? (?:which )?)??(?:` + arrivalWords + `|` + versionWords +
		`(?:\+| or later))(?:$|, )`)
	// dating gives the version in which whatever its sentence says began.
	dating = lazy.Regexp(`(?i)(?:\b(?:requires?|needs?|as of|since|from|starting with|in|on) |\()` + versionWords)
)

// Date is a version that the docs give for a name.
type Date struct {
	Version string
	// IsArrival is false when the version may date a change to the name, or something else in the sentence.
	IsArrival bool
	Passage   Sentence
}

// dateOf returns the subject and the version of a clause that dates an arrival.
func dateOf(clause string) (subject, version string) {
	match := arrival().FindStringSubmatch(clause)
	if match == nil || english.Has(match[0], english.AnyHedge) {
		return "", ""
	}
	// With no subject, the date is that of whatever follows: "Since v2.1.9, it also takes a path".
	if next := firstWord(clause[len(match[0]):]); match[1] == "" && next != "" && next != "and" && next != "so" {
		return "", ""
	}
	return match[1], match[2] + match[3]
}

// Arrival returns the first clause that dates the entry as a whole. Later ones are about later additions.
func (e Definition) Arrival() (Date, bool) {
	afterAnother, afterAddition := false, false // in the same block
	for _, s := range e.sentences() {
		afterAnother = afterAnother && !s.opens
		clauses := english.Clauses(s.words)
		if !s.opens {
			clauses = clauses[:1] // after a semicolon, it dates what that sentence adds
		}
		for _, remark := range english.Remarks(s.words) {
			// After a comma, the brackets may date only what that adds.
			if s.opens && !strings.HasSuffix(remark.Before, "`") && !strings.Contains(english.Mask(remark.Before), ",") {
				clauses = append(clauses, remark.Text)
			}
		}
		for _, clause := range clauses {
			subject, version := dateOf(clause)
			// A requirement with no subject ends many a row, whatever stands before it.
			isRowsOwn := subject == "" && e.Blocks[0].Kind != markdown.Heading && !afterAddition
			isOwn := english.Names(subject, e.Name) || s.block <= 1 && (!afterAnother || isRowsOwn)
			if version != "" && isOwn && e.subject().Is(subject) {
				return Date{version, true, e.quoting(s.Sentence)}, true
			}
		}
		afterAddition = e.tellsOfPart(s.words)
		afterAnother = afterAnother || afterAddition || e.otherSubject(s.words) != ""
	}
	return Date{}, false
}

// otherSubject returns the name or value that a sentence has as its subject, unless that is the entry's.
func (e Definition) otherSubject(text string) string {
	rest, isSpan := strings.CutPrefix(strings.TrimPrefix(text, "The "), "`")
	if span, _, _ := strings.Cut(rest, "`"); isSpan && !e.subject().Is("`"+span+"`") {
		return span
	}
	return ""
}

// tellsOfPart reports whether a sentence is on something that may have come later than the name: an addition, one of
// its values, or a flag of a command.
func (e Definition) tellsOfPart(text string) bool {
	other, isCommand := e.otherSubject(text), scan.HasPrefix(e.Name, "/", "claude ")
	return strings.HasPrefix(text, "Also ") || other != "" && !english.LooksLikeName(other) ||
		isCommand && strings.Contains(text, "`-")
}

// Dates returns the versions that stand beside a name, or beside a few words, in the prose of a section.
func (p *Page) Dates(name, section string) []Date {
	var all []Date
	for _, b := range p.BlocksWith(english.Fold(name), section) {
		sentences := Sentences(b)
		for i, s := range sentences {
			if b.Kind == markdown.Code || isTooLong(s.Text) || !english.Names(s.Text, name) {
				continue
			}
			if d, dated := dateIn(s, name); dated {
				all = append(all, d)
			} else if i+1 < len(sentences) && b.Kind != markdown.Row {
				next := sentences[i+1].Text
				subject, version := dateOf(english.Clauses(next)[0])
				if version != "" && english.Subject(name).Is(subject) {
					isArrival := subject == "" && (strings.Contains(name, " ") || i == 0 && isTopicOf(b, s, name))
					all = append(all, Date{version, isArrival, Sentence{s.Text + " " + next, s.Line}})
				}
			}
		}
	}
	return all
}

// dateIn takes any date for a few words, as they say what changed. A single name must be the date's subject.
func dateIn(s Sentence, name string) (Date, bool) {
	text := english.Current(s.Text)
	match := dating().FindStringSubmatch(text)
	if match == nil || !english.Names(text, name) {
		return Date{}, false
	}
	if strings.Contains(name, " ") {
		lead, _, _ := strings.Cut(english.Fold(text), english.Fold(name))
		return Date{match[1], !english.Has(lead, refusals), s}, true
	}
	for _, clause := range english.Clauses(text) {
		subject, version := dateOf(clause)
		if version != "" && isListedIn(subject, name) {
			return Date{version, true, s}, true
		}
		for _, remark := range english.Remarks(clause) {
			subject, version = dateOf(remark.Text)
			if version != "" && subject == "" && endsInName(remark.Before, name) {
				return Date{version, true, s}, true
			}
		}
	}
	return Date{match[1], false, s}, !english.Has(text, english.Ending)
}

// isListedIn reports whether a subject is the name, alone or in a list of names: "The `a` and `b` flags".
func isListedIn(subject, name string) bool {
	hasName := false
	for _, word := range english.Grammar(subject) {
		switch {
		case word.Text == english.CodeWord:
			hasName = hasName || spanIs(subject[word.Start:word.End], name)
		case !english.KindWords[word.Text] && !slices.Contains([]string{"the", "and", "or", ","}, word.Text):
			return false
		}
	}
	return hasName
}

// lastName is the name that a text ends in. The first group makes it part of a subject: "Windows support for `name`".
var lastName = lazy.Regexp("( (?:for|of) (?:the )?)?(`[^`]+`)(?: (?:environment|" + english.KindsOfName + "))*$")

// endsInName reports whether the last thing that text speaks of is the name.
func endsInName(text, name string) bool {
	match := lastName().FindStringSubmatch(text)
	return match != nil && match[1] == "" && spanIs(match[2], name)
}

// spanIs is true of the name with a placeholder or a switch after it, and false with one value of several.
func spanIs(span, name string) bool {
	rest, found := strings.CutPrefix(strings.Trim(span, "`\""), name)
	return found && (slices.Contains([]string{"", "=1", "=true", ": true", "()"}, rest) ||
		scan.HasPrefix(rest, " <", " ["))
}

// isTopicOf reports whether name is the first that the sentence gives, outside any other name's entry.
// "Set `a` to `b`" may date the value.
func isTopicOf(b markdown.Block, s Sentence, name string) bool {
	spans := markdown.CodeSpans(s.Text)
	return Owner(b) == "" && len(spans) > 0 && spanIs(spans[0], name) && !strings.Contains(s.Text, name+"` to `")
}

// ChangesIn returns what a block says has been so from a version on: the clause after each "As of v2.1.9,".
func ChangesIn(b markdown.Block, version string) []string {
	if b.Kind == markdown.Code || !strings.Contains(b.Text, version) {
		return nil
	}
	var all []string
	for _, s := range Sentences(b) {
		if match := leadingDate().FindStringSubmatch(s.Text); match != nil && match[1] == version {
			words, _ := english.Cut(strings.TrimSuffix(s.Text[len(match[0]):], "."), ", ", "; ", ": ", " (", " instead ")
			all = append(all, words)
		}
	}
	return all
}
