package docpage

import (
	"slices"
	"strings"

	"reverify/claims/internal/english"
	"reverify/internal/base/markdown"
)

func isMatcherRow(b markdown.Block) bool {
	return b.Kind == markdown.Row && b.Header[0] == "Matcher" && strings.HasPrefix(b.Text, "`")
}

// readBullets reads the first list or table that is announced as values, each line of which starts with one.
func (r *valueReader) readBullets() {
	var values []string
	list, lead := 0, 0
	for i := 1; i < len(r.entry.Blocks); i++ {
		b := r.entry.Blocks[i]
		if list == 0 && b.List != 0 && strings.HasPrefix(b.Text, "`") && r.announcesBullets(i) {
			list, lead = b.List, i-1
		}
		if list == 0 || b.List != list {
			continue
		}
		names := leadingNames().FindString(strings.Replace(b.Text, " | ", ": ", 1))
		r.isOpen = r.isOpen || names == ""
		for _, span := range markdown.CodeSpans(names) {
			if standing, _ := (Entry{span, r.entry.Blocks[i : i+1]}).Standing(); standing == InUse || isLiteral(span) {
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
	if b.Kind == markdown.Row {
		return isMatcherRow(b) || b.Header[0] == "Value"
	}
	lead := Sentences(r.entry.Blocks[first-1])
	if len(lead) == 0 {
		return false
	}
	last := lead[len(lead)-1].Text
	isOfAField := strings.HasPrefix(last, "Type:") && strings.Contains(last, "`") // "object with `mode`, one of:"
	return listsNext().MatchString(last) && !isOfAField && !english.Has(last, english.AnyHedge) &&
		!r.entry.subject().HasAnother(last)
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
			if !strings.HasPrefix(after, " (") || !english.Has(after, refusals) {
				r.values = append(r.values, value)
			}
			afterWords = strings.Contains(english.Mask(after), "`")
		case isValue && len(r.values) > 0 && !strings.HasPrefix(part.Joint, ", "):
			return run{} // the run is the subject of a verb, or qualifies a noun
		case slices.Contains([]string{"a", "an", "any"}, firstWord(part.Text)) && !english.Has(part.Text, refusals):
			r.isOpen, afterWords = true, strings.Contains(part.Text, "`")
		default:
			r.isOpen = r.isOpen || firstWord(part.Text) == "plus" ||
				slices.ContainsFunc(parts[i:], func(p english.Part) bool { return p.Joint == ", or " })
			return r
		}
	}
	return r
}
