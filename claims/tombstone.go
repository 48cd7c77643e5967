package claims

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

const (
	deadWords = `(?:removed|deprecated|retired|discontinued|obsolete|renamed|replaced by|superseded|a no-op|no-op|` +
		`(?:a |the )?(?:legacy|deprecated|old|former) (?:alias|name|spelling)|no longer (?:used|read|supported|available|recognized|needed|has|have|does|works?|exists?)|` +
		`(?:has|have) no effect|does nothing)`
	copula = `(?:(?:is|was|are|were|has been|have been) )?(?:now )?`
)

var (
	// aboutEntry starts a sentence whose subject is left out, or is "this setting".
	aboutEntry = lazy.Regexp(`(?i)^[\[(]?(?:(?:as of|since|in|from) ` + versionWord + `, )?` +
		`(?:(?:(?:this|the) (?:\w+ )?(?:setting|key|variable|flag|command|option|field|tool|action|event|parameter|method)|it|setting it) ` + copula +
		`|(?:still )?accepted .*(?:and|but) (?:it )?(?:is )?|now )?` + deadWords + `\b(.*)`)
	afterName  = lazy.Regexp("(?i)^`?(?:(?:,| and| or|, and|, or) `[^`]+`)*(?: (?:setting|key|variable|environment variable|flag|command|option|field|tool|action|spelling|alias)s?)?" + `(?: \(|[:,]? )(?:still works (?:as|but) |remains (?:as )?)?` + copula + deadWords + `\b(.*)`)
	beforeName = lazy.Regexp("(?i)\\b(?:previously|formerly|renamed from|replaces|deprecated|legacy|removed|older|former|old)(?: (?:called|named|the|name|known as))*:? `?$")
	// A mark that holds only sometimes, or that is about what the thing removes, is no tombstone.
	condition = lazy.Regexp(`(?i)^[ ,]*(?:when|whenever|unless|if|on|in|inside|under|for|with|without|while|outside|after|once|at|during|until|because you|from|by|automatically|there|here|as part)\b`)
	dated     = lazy.Regexp(`(?i)^ (?:in favor|(?:in|from|on|after) ` + versionWord + `|in (?:current|recent|this) (?:version|release)|for (?:backward|compat)|from (?:the CLI|Claude Code))`)
	later     = lazy.Regexp(`(?i)\b(?:when|unless|if) `)
)

func isUnconditional(match []string) bool {
	if match == nil {
		return false
	}
	mark, rest := strings.ToLower(strings.TrimSuffix(match[0], match[1])), match[1]
	if strings.HasSuffix(mark, "alias") || strings.HasSuffix(mark, "name") || strings.HasSuffix(mark, "spelling") {
		return strings.Contains(mark, "deprecated") || strings.Contains(rest, "`") // a legacy name with no newer one is still the name
	}
	if dated().MatchString(rest) {
		return true
	}
	if strings.HasSuffix(mark, "removed") && rest != "" && rest[0] == ' ' && !strings.HasPrefix(rest, " -") && !strings.HasPrefix(rest, " and") && !strings.HasPrefix(rest, " (") {
		return false // "Removed files are…"
	}
	clause, _, _ := strings.Cut(rest, ";")
	return !condition().MatchString(rest) && (strings.HasPrefix(rest, ":") || strings.Contains(mark, "deprecated") || !later().MatchString(clause))
}

// tombstone returns the sentence that marks an entry as removed, deprecated or without effect.
func (e entry) tombstone() (sentence, bool) {
	head := e.blocks[0]
	if len(head.Section) > 1 && strings.HasPrefix(strings.ToLower(head.Section[len(head.Section)-1]), "deprecated") {
		return e.passage(), true
	}
	// Further down a long section, "it" and "this field" may be something else.
	const leadBlocks = 4
	lead := entry{e.name, e.blocks[:min(len(e.blocks), leadBlocks)]}
	if head.Kind == markdown.Item {
		lead.blocks = e.blocks[:1]
	}
	for _, s := range lead.sentences() {
		text := s.text
		if names := leadingNames().FindString(text); s.line == head.Line && head.Kind == markdown.Item {
			text = text[len(names):]
		}
		if isUnconditional(aboutEntry().FindStringSubmatch(text)) || buries(s.text, e.name) {
			return e.quoting(s), true
		}
	}
	return sentence{}, false
}

// buries reports whether a sentence says of name that it is gone, or was an earlier name.
func buries(text, name string) bool {
	at := nameIndex(text, name)
	if at < 0 {
		return false
	}
	if beforeName().MatchString(text[max(at-40, 0):at]) {
		return true
	}
	return !later().MatchString(text[:at]) && !isHistory(text[:at]) && !condition().MatchString(withoutDate(text[:at])) &&
		isUnconditional(afterName().FindStringSubmatch(text[at+len(name):]))
}

var leadingDate = lazy.Regexp(`(?i)^(?:in|from|on) ` + versionWord)

func withoutDate(text string) string { return leadingDate().ReplaceAllString(text, "") }
