package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/release"
)

const (
	versionGroup = `(?:Claude Code )?(?:CLI )?(?:version )?v?(` + release.Pattern + `)`
	kindOfName   = `(?:setting|key|variable|flag|command|option|field|tool|event|hook|parameter|input|attribute|value|status|substitution|alias)s?`
)

var (
	// arrival is a remark that does not name its subject.
	arrival = lazy.Regexp(`(?i)(?:^|[(;] ?)(?:(?:this|the) (?:\w+ )?(?:setting|key|variable|flag|command|option|field|tool|event) |it )?(?:was |is )?` +
		`(?:requires|(?:added|introduced|new|available|supported) (?:in|since|from|as of)|since) ` + versionGroup)
	// dating gives the version in which whatever its sentence is about began.
	dating = lazy.Regexp(`(?i)\b(?:requires?|requiring|needs?|as of|since|from|starting (?:in|with|from)|in|on|with) ` + versionGroup +
		`( (?:through|to v?\d|(?:and|or) (?:earlier|older)))?|\(` + versionGroup + `(?:\+| or later| and later)\)`)
	ending = lazy.Regexp(`(?i)\b(?:removed|deprecated|no longer)\b`)
	// subjectLink is all that may stand between a name and a date of its own: other names, their kind, and "which" or "added".
	subjectLink = lazy.Regexp("^(?:=[^` ]*| [<\\[][^`]*)?`?(?: " + kindOfName + ")?(?:(?:,|,? and|,? or) (?:the )?`[^`]+`)*(?:(?: \\w+)? " + kindOfName + `)?` +
		`[,:]? \(?(?:which )?(?:(?:is|are|was|were) )?(?:(?:added|introduced|new|available|supported) )?$`)
	objectLead  = lazy.Regexp("\\b(?:of|in|on|over|under|for|to) (?:the )?`?$")
	leadingSpan = lazy.Regexp("^(?:[Tt]he |On (?:a|the) )?`([^`]+)`")
)

// arrival returns the first remark that dates the entry as a whole. Later ones are about later additions.
func (e entry) arrival() (string, sentence) {
	described := false
	for _, s := range e.sentences() {
		at := arrival().FindStringSubmatchIndex(s.text)
		if at != nil && !e.isAboutAPart(s, s.text[:at[0]], described) {
			return s.text[at[2]:at[3]], s
		}
		described = described || strings.HasSuffix(s.text, ".")
	}
	return "", sentence{}
}

// isAboutAPart reports whether a remark dates one value, field or use of the entry: it follows
// a value's name, ends a later sentence, or stands in a paragraph with another name as a subject.
func (e entry) isAboutAPart(s sentence, before string, described bool) bool {
	if before = strings.TrimSpace(before); before != "" {
		return described || strings.HasSuffix(before, "`") && !strings.HasSuffix(before, e.name+"`")
	}
	return slices.ContainsFunc(e.blocks[1:], func(b markdown.Block) bool {
		earlier, _, found := strings.Cut(b.Text, s.text)
		return found && b.Line == s.line && slices.ContainsFunc(splitSentences(earlier), func(text string) bool {
			lead := leadingSpan().FindStringSubmatch(text)
			return lead != nil && nameIndex(lead[1], lastPart(e.name)) < 0
		})
	})
}

// date is a version that a sentence gives beside a name.
type date struct {
	sentence
	version string
	// isOwn is false when the version may date a change to the name, or something else in the sentence.
	isOwn bool
}

func datesBeside(b markdown.Block, name string) []date {
	var all []date
	sentences := sentencesOf(b)
	for i, s := range sentences {
		if !names(s.text, name) {
			continue
		}
		if version, isOwn := dateIn(s.text, name); version != "" {
			all = append(all, date{s, version, isOwn})
		} else if i+1 < len(sentences) && b.Kind != markdown.Row {
			next := sentences[i+1].text
			if at := arrival().FindStringSubmatchIndex(next); at != nil {
				all = append(all, date{sentence{s.text + " " + next, s.line}, next[at[2]:at[3]], at[0] == 0 && isTopicOf(b, s, name)})
			}
		}
	}
	return all
}

// dateIn takes any date for a few words, as they say what changed. A single name must be the date's subject.
func dateIn(text, name string) (version string, isOwn bool) {
	isPhrase := strings.Contains(name, " ")
	if ending().MatchString(text) && !isPhrase {
		return "", false
	}
	for _, at := range dating().FindAllStringIndex(text, -1) {
		match := dating().FindStringSubmatch(text[at[0]:at[1]])
		switch {
		case match == nil || match[2] != "":
		case isPhrase || endsInSubject(text[:at[0]], name):
			return match[1] + match[3], true
		case version == "":
			version = match[1] + match[3]
		}
	}
	return version, false
}

func endsInSubject(text, name string) bool {
	at := strings.LastIndex(text, name)
	if at < 0 || !standsAlone(text, at, at+len(name)) {
		return false
	}
	link := text[at+len(name):]
	if strings.Contains(link, "(") || strings.Contains(link, "which") {
		return len(codeSpans(strings.TrimPrefix(link, "`"))) == 0 && subjectLink().MatchString(link) // these attach to the nearest name
	}
	return subjectLink().MatchString(link) && !objectLead().MatchString(text[:at])
}

// isTopicOf reports whether name is the first that the block and the sentence give, outside any other name's entry.
func isTopicOf(b markdown.Block, s sentence, name string) bool {
	if strings.Contains(name, " ") {
		return true
	}
	if last := len(b.Section) - 1; last >= 0 && strings.HasPrefix(b.Section[last], "`") && nameIndex(b.Section[last], name) < 0 && len(namesOf(b)) == 0 {
		return false
	}
	leads := func(spans []string) bool { return len(spans) == 0 || nameIndex(spans[0], name) >= 0 }
	return leads(codeSpans(b.Text)) && leads(codeSpans(s.text))
}
