package docpage

import (
	"cmp"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

var (
	// beats is a verb of precedence. The group captures one whose subject loses.
	beats = lazy.Regexp(`(?i)\b(?:((?:is|are) (?:always )?overridden by|yields? to|loses? to|defers? to|` +
		`(?:takes?|has|have) lower (?:precedence|priority) than)|(?:takes?|taking|has|have) (?:higher )?` +
		`(?:precedence|priority)(?: over| than)?|overrides?|overriding|wins?(?: over)?|outranks?|supersedes?|beats?)\b`)
	selfMention = lazy.Regexp(`(?i)\b(?:this|the) (?:key|setting|variable|flag|option|field)\b|\bthis one\b|` +
		`^ ?(?:it|this)\b|^a value here\b`)
	// harmlessLimit is a condition that every question of precedence has, or how long an override lasts.
	harmlessLimit = lazy.Regexp(`(?i)^[ ,]*(?:(?:when|if|where) (?:set|present|[^,]*\b(?:both|conflicts?|same|` +
		`(?:is|are) (?:also )?set)\b[^,]*)|(?:for|in) (?:one|this|the|that|a single)(?: current)? (?:session|run|invocation)|` +
		"(?:with|of) the same name|as well|too|(?:in|from) (?:the |your )?`[^`]+`)(?:$|[.,]| and )")
	// settingsSource makes one source of "`model` in user settings".
	settingsSource = lazy.Regexp(`(?i)^(?:,? (?:in|from|your|the|user|project|local|managed|and|or))+ settings(?: files)?`)

	clauseEnds = []string{"; ", ": ", ", and ", ", but ", ", so ", ", which ", ", while ", ", though ", " but ",
		" because "}
	adverbs = english.NewWordSet("also always and still then can")
	// helpers before a verb make it a purpose, a wish or a prospect, and no statement.
	helpers = english.NewWordSet("to will could should must cannot let lets you seldom the an a per session -")
)

// Precedences reads each "A takes precedence over B" of a block as a ranking of two.
// In a row or under a heading, a subject that is left out is that entry's name.
func Precedences(b markdown.Block) []Ranking {
	owner := Owner(b)
	var all []Ranking
	var previous pair
	sentences := Sentences(b)
	for n, s := range sentences {
		if isTooLong(s.Text) || n+1 < len(sentences) && english.TakesBack(sentences[n+1].Text) {
			continue
		}
		text := strings.TrimPrefix(english.Asserted(s.Text), b.Label+": ")
		verbs := beats().FindAllStringSubmatchIndex(english.Mask(text), -1)
		from := 0
		for i, verb := range verbs {
			to := len(text)
			if i+1 < len(verbs) {
				to = verbs[i+1][0]
			}
			p, isStated := readPair(text[from:verb[0]], text[verb[1]:to], previous, owner)
			previous, from = p, verb[1]
			// With no "over", the words that follow are no object: "takes precedence after `a`".
			lacksOver := scan.HasSuffix(text[:verb[1]], "precedence", "priority")
			if !isStated || lacksOver && strings.Contains(english.Before(text[verb[1]:to], english.Condition), "`") {
				continue
			}
			r := Ranking{[]Rung{{p.subject, p.subject}, {p.object, p.object}}, p.isConditional, true, s, b}
			if verb[2] >= 0 {
				r.Rungs[0], r.Rungs[1] = r.Rungs[1], r.Rungs[0]
			}
			all = append(all, r)
		}
	}
	return all
}

// pair is the two sides of a verb of precedence.
type pair struct {
	subject, object string
	isConditional   bool
}

// readPair cuts the subject and the object out of the words around a verb. They are stated if nothing hedges the verb.
func readPair(lead, rest string, previous pair, owner string) (p pair, isStated bool) {
	parts := english.Split(lead, clauseEnds...)
	last := parts[len(parts)-1]
	opening := ""
	p.subject = last.Text
	if comma := strings.LastIndex(english.Mask(p.subject), ", "); comma >= 0 && english.OpensWithCondition(p.subject) {
		opening, p.subject = p.subject[:comma], p.subject[comma+2:]
	}
	p.subject, isStated = withoutAdverbs(p.subject)
	clause, after := english.Cut(strings.ReplaceAll(rest, " and over ", " and "), clauseEnds...)
	p.object = objectOf(clause)
	limit := clause[len(p.object):]
	isQualified := strings.Trim(limit, ". ") != "" && !harmlessLimit().MatchString(limit) &&
		!strings.HasSuffix(strings.TrimSpace(p.object), " and") // it goes on to another verb
	isBoundedAfter := strings.HasPrefix(strings.TrimLeft(after, ", "), "but ") || strings.HasPrefix(after, "; on ")
	p.isConditional = opening != "" && !harmlessLimit().MatchString(opening) || isQualified || isBoundedAfter

	both := previous.subject + " " + previous.object
	switch {
	case last.Joint == ", which ":
		p.subject = cmp.Or(previous.object, parts[len(parts)-2].Text)
	case p.subject == "both":
		p.subject = both
	case p.subject == "", strings.HasSuffix(p.subject, ",") && !strings.Contains(p.subject, "`"): // "The pot, overrides"
		p.subject = owner
	}
	p.subject = selfMention().ReplaceAllLiteralString(p.subject, owner)
	switch object := strings.Trim(p.object, ". "); {
	case object == "both":
		p.object = both
	case object == "" && limit != "" && !strings.Contains(p.subject, owner): // "`a` wins when both are set"
		p.object = owner
	}
	p.object = selfMention().ReplaceAllLiteralString(p.object, " "+owner)
	return p, isStated
}

// objectOf returns the noun phrases that open the words after a verb.
func objectOf(clause string) string {
	if english.OpensWithCondition(clause) {
		return ""
	}
	clause = english.Before(clause, english.AnyHedge)
	object, _ := english.Head(clause)
	object += settingsSource().FindString(clause[len(object):])
	if at := strings.Index(object, "`'s "); at >= 0 {
		return object[:at+1] // it wins over something of that name's
	}
	object, _ = english.Cut(object, " (")
	return object
}

// withoutAdverbs returns the subject, and whether the verb follows it as a plain statement.
func withoutAdverbs(subject string) (string, bool) {
	words := english.Grammar(subject)
	for len(words) > 0 && adverbs[words[len(words)-1].Text] {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return "", true
	}
	last := words[len(words)-1]
	subject = subject[:last.End]
	isPlain := !helpers[last.Text] && !strings.HasSuffix(last.Text, "ly") && !english.Has(subject, english.AnyHedge)
	return subject, isPlain && !english.IsReported(subject)
}
