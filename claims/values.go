package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/reports"
)

var (
	valuesCue   = lazy.Regexp(`(?i)\b(?:accepts?|accepted|options?|values?|one of|can be|valid|allowed|choose|choices|either|levels?|modes?|type)\b`)
	rejection   = lazy.Regexp(`(?i)\b(?:not|never|cannot|no longer|removed|ignored|rejected|rejects)\b|n't\b`)
	remark      = lazy.Regexp(` \([^()]*\)`)
	joiner      = lazy.Regexp(`^(?:[^.;:]{0,90}?(?:,|\bor|\band)(?: to| an?| the)?|[/|]) ?$|^ [/|] $`)
	typeUnion   = lazy.Regexp(`["']([^"'|]+)["']`)
	quotedValue = lazy.Regexp("`\"([\\w-]+)\"`")
	aliasAfter  = lazy.Regexp(`^ (?:as|is) an alias`)
	// subjectAside is a list in brackets that only spells out a sentence's subject.
	subjectAside = lazy.Regexp("`\\) (?:are|aren't|stay|remain)\\b")
	// otherName is a flag, a path or a variable: entries list those too, but not as values.
	otherName = lazy.Regexp(`^(?:[-/$]|~/|\.\w|[A-Z][A-Z0-9]*_[A-Z0-9_]+)`)
	// circumstance leads to another name's values, or to the cases in which the entry applies.
	circumstance = lazy.Regexp("(?i)(?:\\b(?:when|if|unless) (?:the )?`[^`]+` is|(?:^|[.;,] )(?:for|with|on)|\\b(?:combine[sd]? with|only (?:on|for|with)|only \\w+ on [\\w ]+:|except [^.;]*for|over|without|path to an?)) $")
)

func judgeValues(c Claim, p *page) []finding {
	var found []finding
	entries := p.entriesFor(c.Name, c.Section)
	for _, e := range entries {
		if mark, dead := e.tombstone(); dead {
			found = append(found, buried(c, mark, inEntry))
			continue
		}
		list, offered := e.allowedValues(c.Values), e.offeredValues()
		unoffered := without(c.Values, offered)
		isOther := !list.announced || len(without(c.Values, list.values)) == len(c.Values)
		if isOther && !c.Complete && len(unoffered) == 0 {
			list = valueList{values: offered, passage: e.passage()}
		}
		if len(list.values) > 0 {
			found = append(found, e.compareValues(c, list, unoffered))
		}
	}
	if len(found) == 0 && len(entries) > 0 {
		message := fmt.Sprintf("the entry for `%s` lists no values", c.Name)
		return []finding{{status: reports.Review, message: message, passage: entries[0].passage(), isEntry: true}}
	}
	return found
}

// valueList is a run of values in an entry.
type valueList struct {
	values  []string
	passage sentence
	// announced says that the entry presents the run as the allowed values.
	announced bool
}

// compareValues judges the claim by list. unoffered is the claimed values that the entry does not offer one by one.
func (e entry) compareValues(c Claim, list valueList, unoffered []string) finding {
	f := finding{got: reports.List(list.values), passage: e.quoting(list.passage), weight: inEntry}
	f.status, f.message = compareSets("`"+c.Name+"`", c.Values, list.values, c.Complete)
	// The entry may allow a value in a sentence of its own, outside the list.
	outside := without(c.Values, list.values)
	switch {
	case len(outside) > 0 && len(without(outside, e.otherSpans())) == 0:
		f.status, f.message = reports.Review, fmt.Sprintf("the entry for `%s` has %s only outside its list of values", c.Name, strings.Join(outside, ", "))
	case f.status == reports.Fail && !list.announced:
		f.status = reports.Review
	case f.status == reports.Pass && !list.announced && len(unoffered) > 0:
		f.status, f.message = reports.Review, fmt.Sprintf("the entry for `%s` mentions %s, but does not offer it as a value", c.Name, strings.Join(unoffered, ", "))
	}
	return f
}

func compareSets(subject string, claimed, allowed []string, complete bool) (reports.Status, string) {
	if absent := without(claimed, allowed); len(absent) > 0 {
		return reports.Fail, fmt.Sprintf("%s has %s, and not %s", subject, strings.Join(allowed, ", "), strings.Join(absent, ", "))
	}
	if extra := without(allowed, claimed); complete && len(extra) > 0 {
		return reports.Fail, fmt.Sprintf("%s also has %s", subject, strings.Join(extra, ", "))
	}
	return reports.Pass, fmt.Sprintf("%s has %s", subject, strings.Join(claimed, ", "))
}

// without compares spellings, as a setting would: "on" is not true.
func without(all, removed []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(value string) bool {
		return slices.ContainsFunc(removed, func(other string) bool { return fold(value) == fold(other) })
	})
}

func (e entry) otherSpans() []string {
	var spans []string
	for _, s := range e.sentences() {
		if text := present(s.text); !rejection().MatchString(text) {
			spans = append(spans, codeSpans(text)...)
		}
	}
	return spans
}

// allowedValues prefers an announced run; claimed only tells which of several runs is about the same thing.
func (e entry) allowedValues(claimed []string) valueList {
	if values, passage := e.bulletedValues(); len(values) > 1 {
		return valueList{values, passage, true}
	}
	head := e.blocks[0]
	var best valueList
	quoted := valueList{passage: e.passage()}
	bestScore := 0
	for _, s := range e.sentences() {
		column := slices.Index(head.Cells, s.text)
		if column == 0 || column > 0 && strings.HasPrefix(strings.ToLower(head.Header[column]), "example") {
			continue
		}
		text := asserted(s.text)
		if head.Kind == markdown.Item && s.line == head.Line {
			text = text[len(leadingNames().FindString(text)):]
		}
		values, lead := enumeration(text)
		if rejection().MatchString(lead) || strings.HasSuffix(lead, "such as ") || circumstance().MatchString(lead) {
			continue
		}
		for _, match := range quotedValue().FindAllStringSubmatch(text, -1) {
			quoted.values = append(without(quoted.values, match[1:]), match[1])
		}
		list := valueList{values, s, announces(lead, text)}
		if score := list.score(claimed); score > bestScore {
			best, bestScore = list, score
		}
	}
	if !best.announced && quoted.score(claimed) > bestScore {
		return quoted
	}
	return best
}

// announces says whether the words before a run present it as values. With no such words, a run of bare
// names that the sentence goes on to discuss is only its subject.
func announces(lead, text string) bool {
	if lead == "" {
		return strings.HasPrefix(text, "`\"") || strings.HasSuffix(strings.TrimSuffix(remark().ReplaceAllString(text, ""), "."), "`")
	}
	return valuesCue().MatchString(lead) || strings.HasSuffix(lead, ": ") || strings.HasSuffix(lead, "(") && !subjectAside().MatchString(text)
}

func (l valueList) score(claimed []string) int {
	if len(l.values) < 2 {
		return 0
	}
	score := len(l.values)
	if l.announced {
		score += 100
	}
	if len(without(claimed, l.values)) < len(claimed) {
		score += 1000
	}
	return score
}

// bulletedValues reads a list or a table under the entry, each line of which starts with a value.
func (e entry) bulletedValues() ([]string, sentence) {
	var values []string
	var passage sentence
	list := 0
	for i, b := range e.blocks[1:] {
		if list == 0 && b.List != 0 && strings.HasPrefix(b.Text, "`") && valuesCue().MatchString(e.blocks[i].Text) {
			list, passage = b.List, sentence{e.blocks[i].Text, e.blocks[i].Line}
		}
		if list != 0 && b.List == list {
			if _, dead := (entry{"", []markdown.Block{b}}).tombstone(); !dead {
				for _, span := range codeSpans(leadingNames().FindString(strings.Replace(b.Text, " | ", ": ", 1))) {
					values = append(values, strings.Trim(span, `"'`))
				}
			}
		}
	}
	passage.text += " " + strings.Join(values, ", ")
	return values, passage
}

// enumeration returns the longest run of code spans joined by commas and "or", and the words before it.
func enumeration(text string) (values []string, lead string) {
	parts := strings.Split(text, "`")
	if bare := remark().ReplaceAllString(text, ""); strings.Count(bare, "`") >= 4 {
		parts = strings.Split(bare, "`")
	}
	var run []string
	var runLead string
	for i := 1; i < len(parts)-1; i += 2 {
		between := parts[i-1]
		isValue := !otherName().MatchString(parts[i])
		switch {
		case len(run) > 0 && aliasAfter().MatchString(between):
			continue
		case len(run) == 0 || !joiner().MatchString(between) || rejection().MatchString(between):
			run, runLead = nil, strings.Join(parts[:i], "`")
		}
		if union := typeUnion().FindAllStringSubmatch(parts[i], -1); len(union) > 1 && strings.Contains(parts[i], "|") {
			for _, member := range union {
				run = append(run, member[1])
			}
		} else if value := strings.Trim(parts[i], `"'`); isValue && !slices.Contains(run, value) {
			run = append(run, value)
		}
		if len(run) > len(values) {
			values, lead = run, runLead
		}
	}
	return values, lead
}
