package docpage

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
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

	clauseEnds = []string{"; ", ": ", ", and ", ", but ", ", so ", ", which ", ", while ", ", though ", " but ",
		" because "}
	sourceWords = english.NewWordSet("in from your the user project local managed , and or")
	adverbs     = english.NewWordSet("also always and still then can which")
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
			lacksOver := strings.HasSuffix(text[:verb[1]], "precedence") || strings.HasSuffix(text[:verb[1]], "priority")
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
	p.isConditional = opening != "" && !harmlessLimit().MatchString(opening) || isQualified ||
		limitsAfterwards(after)

	switch {
	case last.Joint == ", which " && previous.object != "":
		p.subject = previous.object
	case last.Joint == ", which ":
		p.subject = parts[len(parts)-2].Text
	case p.subject == "both":
		p.subject = previous.subject + " " + previous.object
	case p.subject == "", strings.HasSuffix(p.subject, ",") && !strings.Contains(p.subject, "`"): // "The pot, overrides"
		p.subject = owner
	}
	p.subject = selfMention().ReplaceAllLiteralString(p.subject, owner)
	switch object := strings.Trim(p.object, ". "); {
	case object == "both":
		p.object = previous.subject + " " + previous.object
	case object == "" && strings.Contains(opening, "`"): // "If both `a` and `b` are set, `a` wins"
		p.object = opening
		for _, span := range markdown.CodeSpans(p.subject) {
			p.object = strings.ReplaceAll(p.object, "`"+span+"`", "")
		}
	case object == "" && limit != "" && !strings.Contains(p.subject, owner): // "`a` wins when both are set"
		p.object = owner
	}
	p.object = selfMention().ReplaceAllLiteralString(p.object, " "+owner)
	return p, isStated
}

// limitsAfterwards reports whether the next clause bounds a precedence: "but only…", "; on Windows…".
func limitsAfterwards(after string) bool {
	contrast, isContrast := strings.CutPrefix(strings.TrimLeft(after, ", "), "but ")
	return isContrast && (english.OpensWithCondition(contrast) || english.TellsOfChange(contrast)) ||
		strings.HasPrefix(after, "; on ")
}

// objectOf returns the noun phrases that open the words after a verb.
func objectOf(clause string) string {
	clause = english.Before(clause, english.AnyHedge)
	object, rest := english.Head(clause)
	// "`model` in user settings" is one source.
	if source, _, found := strings.Cut(rest, " settings"); found && english.HasOnly(source, sourceWords) {
		object = clause[:len(clause)-len(rest)+len(source)] + " settings"
		if strings.HasPrefix(clause[len(object):], " files") {
			object += " files"
		}
	}
	if english.OpensWithCondition(clause) {
		return ""
	}
	if at := strings.Index(object, "`'s "); at >= 0 {
		return object[:at+1] // it wins over something of that name's
	}
	if at := strings.Index(english.Mask(object), " ("); at >= 0 && !strings.HasPrefix(object[at:], " (`") {
		return object[:at]
	}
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
	isReported := strings.Contains(subject, " that `") || strings.Contains(subject, " that th") ||
		strings.Contains(subject, "hether ")
	isPlain := !helpers[last.Text] && !strings.HasSuffix(last.Text, "ly") && !english.Has(subject, english.AnyHedge)
	return subject, isPlain && !isReported
}
