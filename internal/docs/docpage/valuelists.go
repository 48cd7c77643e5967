package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/english"
)

func isMatcherRow(b markdown.Block) bool {
	return b.Kind == markdown.Row && b.Header[0] == "Matcher" && strings.HasPrefix(b.Text, "`")
}

// readBullets reads the first list or table that is announced as values, each line of which starts with one.
func (r *valueReader) readBullets() {
	var values []string
	list, lead, seen := 0, 0, r.entry.Blocks[0].List
	for i := 1; i < len(r.entry.Blocks); i++ {
		b := r.entry.Blocks[i]
		if list == 0 && b.List > seen && r.announcesBullets(i) {
			list, lead = b.List, i-1
		}
		seen = max(seen, b.List) // only the words above a list announce it, so no list is read from its middle
		if list == 0 || b.List != list {
			continue
		}
		names := leadingNames().FindString(strings.Replace(b.Text, " | ", ": ", 1))
		r.isOpen = r.isOpen || names == ""
		for _, span := range markdown.CodeSpans(names) {
			standing, _ := Definition{Name: span, Blocks: r.entry.Blocks[i : i+1]}.Standing()
			if standing == InUse || isLiteral(span) {
				values = append(values, strings.Trim(span, `"'`))
			} else {
				r.Mentioned = append(r.Mentioned, strings.Trim(span, `"'`))
			}
		}
	}
	if len(values) > 1 {
		r.list(values, Sentence{r.entry.Blocks[lead].Text + " " + strings.Join(values, ", "), r.entry.Blocks[lead].Line}, -1)
	}
}

func (r *valueReader) announcesBullets(first int) bool {
	b := r.entry.Blocks[first]
	lead := lastSentence(blockAbove(r.entry.Blocks[:first], b))
	if b.Kind == markdown.Row {
		main, _ := english.Cut(lead, " how ", " what ", " why ", " that ", " which ") // "…how it was started"
		hasValues := b.Header[0] == "Matcher" || b.Header[0] == "Value"
		return hasValues && !english.Has(lead, refusals) && !english.TellsOfChange(main)
	}
	if strings.HasPrefix(lead, "Type: ") {
		// "object with `mode`, one of:" lists a field's values.
		lists := strings.HasSuffix(lead, "one of:") || listsNext().MatchString(lead) || lead == "Type: Boolean"
		return lists && !strings.Contains(lead, "`")
	}
	return r.announced(listsNext().ReplaceAllString(lead, "")+" `") == "`"
}

// leadingSpan returns the code span that text starts with, if it can be a value.
func leadingSpan(text string) (value, after string, isValue bool) {
	if !strings.HasPrefix(text, "`") {
		return "", text, false
	}
	value, after, _ = strings.Cut(text[1:], "`")
	value = strings.Trim(value, `"'`)
	return value, after, value != "" && !otherName().MatchString(value)
}

type run struct {
	values []string
	// isOpen is set when the run also allows something that it only describes: "or a full model ID".
	isOpen bool
}

// readRun reads values joined by commas and "or", up to the first part that is no member of such a list.
func readRun(text string, areFields bool) run {
	var r run
	afterWords := false
	parts := english.Split(text, listJoints...)
	for i, part := range parts {
		value, after, isValue := leadingSpan(part.Text)
		whole, _, _ := strings.Cut(strings.Trim(part.Text, "`("), ")[]")
		switch {
		case typeUnion().MatchString(whole):
			for member := range strings.SplitSeq(whole, " | ") {
				if value := strings.Trim(member, `"'`); value != member {
					r.values = append(r.values, value)
				}
			}
		case strings.Contains(value, " | "):
			return run{} // a type, such as `str | None`
		case isValue && afterWords && !strings.HasPrefix(part.Joint, ","):
			// It belongs to the words before it: "a path to `sand` or `clock`".
		case isValue && (areFields || gloss().MatchString(after)):
			if areFields || !limitsValue(after, parts) {
				r.values = append(r.values, value)
			} else {
				r.isOpen = true
			}
			afterWords = strings.Contains(english.Mask(after), "`")
		case isValue && len(r.values) > 0 && !strings.HasPrefix(part.Joint, ", "):
			return run{} // the run is the subject of a verb, or qualifies a noun
		case slices.Contains([]string{"a", "an", "any"}, firstWord(part.Text)) && !english.Has(part.Text, refusals):
			r.isOpen, afterWords = true, strings.Contains(part.Text, "`")
		default:
			return r.endingIn(parts[i:])
		}
	}
	return r
}

// endingIn accounts for the words left after the last member. Only a relative clause, the default or a clause on what
// the name does leaves the list closed, and a contrast may take a member back.
func (r run) endingIn(left []english.Part) run {
	var words strings.Builder
	for _, part := range left {
		words.WriteString(part.Joint + part.Text)
	}
	rest, verb := words.String(), firstWord(left[0].Text)
	isRefused := english.Has(rest, english.Negation) && strings.Contains(rest, "` is ")
	if english.Has(rest, english.Ending) || english.HasContrast(rest) && (isRefused || english.TellsOfChange(rest)) {
		return run{}
	}
	isOnName := strings.HasSuffix(verb, "s") && !additives[verb] && strings.Contains(left[0].Text, " `")
	isKnown := verb == "which" || isOnName || defaultField().MatchString(left[0].Text)
	r.isOpen = r.isOpen || !isKnown || strings.Contains(english.Mask(rest), ", or ")
	return r
}

// Members returns those of a text that is nothing but a list of names in code. Words such as "Read, write" are one value.
func Members(text string) []string {
	var members []string
	for _, part := range english.Split(text, listJoints...) {
		if english.Grammar(part.Text).String() != english.CodeWord {
			return nil
		}
		members = append(members, part.Text)
	}
	return members
}
