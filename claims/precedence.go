package claims

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

var (
	beats = lazy.Regexp(`(?i)\b(?:((?:is|are) overridden by|yields? to|loses? to)|(?:takes?|taking|has|have) (?:higher )?(?:precedence|priority)(?: over| than)?|overrides?|overriding|wins?(?: over)?|outranks?|beats?)\b`)
	// clauseEnd starts a new subject, or ends an object.
	clauseEnd   = lazy.Regexp(`[;:] |, (?:and|but|so|which|while|unless|except|though|because) | (?:but|unless|except|because) `)
	negated     = lazy.Regexp(`(?i)(?:\bnot|n't|\bnever|\bcannot|\bno longer|\bneither|\bnothing)(?: \w+)? $|^No \w`)
	selfMention = lazy.Regexp(`(?i)\b(?:this|the) (?:key|setting|variable|flag|option|field)\b|\bthis one\b|^ ?(?:it|this)\b`)
	bothSet     = lazy.Regexp(`^ (?:when|if) both are set\.?$`)
	emptyLead   = lazy.Regexp(`(?i)^(?:also|always|and|when set,?|if set,?|\s)*$`)
)

// precedencePairs reads each "A takes precedence over B" of a block as a ranking of two.
// In a row or under a heading, a subject that is left out is that entry's name.
func precedencePairs(b markdown.Block) []ranking {
	owner := ""
	if names := namesOf(b); len(names) > 0 {
		owner = strings.Join(names, " ")
	} else if len(b.Section) > 0 && strings.HasPrefix(b.Section[len(b.Section)-1], "`") {
		owner = b.Section[len(b.Section)-1]
	}
	var all []ranking
	for _, s := range sentencesOf(b) {
		text := strings.TrimPrefix(asserted(s.text), b.Label+": ")
		verbs := beats().FindAllStringSubmatchIndex(text, -1)
		var previous [2]string
		from := 0
		for i, verb := range verbs {
			to := len(text)
			if i+1 < len(verbs) {
				to = verbs[i+1][0]
			}
			lead := text[from:verb[0]]
			subject, object := sides(lead, text[verb[1]:to], previous)
			previous, from = [2]string{subject, object}, verb[1]
			if negated().MatchString(lead) || strings.Count(text[:verb[0]], "`")%2 == 1 {
				continue
			}
			if emptyLead().MatchString(subject) {
				subject = owner
			}
			if bothSet().MatchString(object) && !strings.Contains(subject, owner) && !selfMention().MatchString(subject) {
				object = owner
			}
			subject, object = selfMention().ReplaceAllLiteralString(subject, owner), selfMention().ReplaceAllLiteralString(object, " "+owner)
			if verb[2] >= 0 {
				subject, object = object, subject
			}
			all = append(all, ranking{[]rung{{subject, subject}, {object, object}}, s, b})
		}
	}
	return all
}

// sides cuts the subject and the object of a verb out of the words around it.
func sides(lead, rest string, previous [2]string) (subject, object string) {
	subject, object = lead, rest
	if ends := clauseEnd().FindAllStringIndex(lead, -1); len(ends) > 0 {
		last := ends[len(ends)-1]
		if subject = lead[last[1]:]; strings.Contains(lead[last[0]:last[1]], "which") && previous[1] != "" {
			subject = previous[1]
		}
	}
	if end := clauseEnd().FindStringIndex(rest); end != nil {
		object = rest[:end[0]]
	}
	// "If both are set, A wins": the loser is in the opening clause.
	if comma := strings.LastIndex(subject, ", "); comma >= 0 && conditional().MatchString(subject) {
		opening := subject[:comma]
		if subject = subject[comma+2:]; strings.Trim(object, ". ") == "" {
			object = opening
			for _, span := range codeSpans(subject) {
				object = strings.ReplaceAll(object, "`"+span+"`", "")
			}
		}
	}
	if strings.HasPrefix(object, " both") && len(codeSpans(object)) == 0 {
		object = previous[0] + " " + previous[1]
	}
	return subject, object
}
