package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/reports"
)

// stated is a default as one sentence gives it.
type stated struct {
	// values are one value, perhaps in several spellings: 600000, or 10 minutes.
	values []string
	// others are in the sentence too, and may hold under some condition.
	others []string
	// direct is false for a default that is given in passing or under a condition.
	direct bool
	// vague is set when the value is a description, which cannot contradict a claim.
	vague bool
	// restricted is set when the sentence gives the value for some cases only.
	restricted bool
	passage    sentence
}

var (
	defaultCue = lazy.Regexp("(?i)\\b(?:defaults? (?:value )?(?:to|is|of) |defaulting to |defaults?(?: value)? ?[:=] ?|by default,? (?:it|this|the \\w+) is )|\\bdefault (?:[`\"\\d])")
	// markedValue is a value that the word follows: `debug` (default), 30 days by default.
	markedValue = lazy.Regexp("(?i)(`[^`]+`|\"[^\"]+\"|\\d[\\d,.]*(?: ?[a-z%]+)?|(?:^|\\b(?:is|are|and) )(?:on|off|enabled|disabled|true|false))(?: \\((?:the )?default[),;:]|,? (?:which )?is the default\\b|, the default[,.:;]| by default\\b|: (?:the )?default\\b)")
	notACue     = lazy.Regexp(`(?i)\b(?:no|by) $`)
	// restricted ends a default that holds only somewhere: "defaults to 32000 for unknown models".
	restricted = lazy.Regexp("^(?:`[^`]*`|[\\w,.]+)(?: \\w+s)? (?:for|when|on|if) ")
	// switchesFrom leads to the default of what a switch changes, which is not the switch's own.
	switchesFrom = lazy.Regexp("Set to `(?:1|true)` to .* (?:instead of|rather than) the$")
	conditional  = lazy.Regexp(`^(?:On|When|If|For|In|With|Under|Inside) `)
	inverted     = lazy.Regexp(`(?i)^(?:CLAUDE_CODE_|CLAUDE_|--)?(?:disable|hide|skip|no[-_A-Z]|suppress|block|omit)`)
)

func judgeDefault(c Claim, p *page) []finding {
	var found []finding
	entries := p.entriesFor(c.Name, c.Section)
	for _, e := range entries {
		if mark, dead := e.tombstone(); dead {
			found = append(found, buried(c, mark, inEntry))
			continue
		}
		for _, s := range e.defaults() {
			found = append(found, s.against(c, inEntry))
		}
	}
	if len(found) > 0 {
		return found
	}
	prose, _ := p.mentions(c.Name, c.Section)
	for _, s := range prose {
		if d, given := defaultAfterName(s, c.Name); given {
			found = append(found, d.against(c, inProse))
		}
	}
	silent := finding{status: reports.Review, message: fmt.Sprintf("the docs give no default for `%s`", c.Name)}
	switch {
	case len(found) > 0:
	case len(entries) > 0:
		silent.passage, silent.isEntry = entries[0].passage(), true
		found = append(found, silent)
	case len(prose) > 0:
		silent.passage = prose[0]
		found = append(found, silent)
	}
	return found
}

func (e entry) defaults() []stated {
	head := e.blocks[0]
	if column := slices.IndexFunc(head.Header, func(h string) bool { return strings.HasPrefix(strings.ToLower(h), "default") }); column > 0 {
		if d := readDefault(asserted(head.Cells[column]), e.name); len(d.values) > 0 {
			d.passage = e.passage()
			return []stated{d}
		}
	}
	var all []stated
	for _, s := range e.sentences() {
		if d, given := defaultIn(asserted(s.text), e.name); given {
			if d.passage = e.quoting(s); strings.HasPrefix(s.text, "Default:") && head.Kind == markdown.Heading {
				return []stated{d} // a reference entry's own field
			}
			all = append(all, d)
		}
	}
	if slices.ContainsFunc(all, func(d stated) bool { return d.direct }) {
		return slices.DeleteFunc(all, func(d stated) bool { return !d.direct })
	}
	return all
}

func defaultIn(text, name string) (stated, bool) {
	if !strings.Contains(text, "efault") {
		return stated{}, false
	}
	var d stated
	cue, marked := defaultCue().FindStringIndex(text), markedValue().FindStringSubmatch(text)
	switch {
	case cue != nil && !notACue().MatchString(text[:cue[0]]) && strings.Count(text[:cue[0]], "`")%2 == 0:
		if strings.ContainsAny(text[cue[1]-1:cue[1]], "`\"0123456789") {
			cue[1]--
		}
		d = readDefault(text[cue[1]:], name)
		lead := strings.TrimSpace(text[:cue[0]])
		d.direct = lead == "" || lead == "The" || strings.HasSuffix(lead, "(") || strings.HasSuffix(lead, ";") || strings.HasSuffix(text[:cue[1]], ": ")
		if !d.direct && (isAboutAnother(lead, name) || switchesFrom().MatchString(lead)) {
			return stated{}, false
		}
		if d.direct = d.direct && !conditional().MatchString(text); !d.direct && restricted().MatchString(text[cue[1]:]) {
			d.restricted = true
		}
	case marked != nil:
		value := marked[1]
		isSwitch := isPlainWord(value[:1])
		if isSwitch {
			value = value[strings.LastIndexByte(value, ' ')+1:]
		}
		d = stated{values: []string{markdown.Plain(value)}, direct: !strings.Contains(marked[0], "by default")}
		if isSwitch && inverted().MatchString(name) {
			return stated{}, false // what is "on by default" is the thing that the name turns off
		}
		if lead, _, _ := strings.Cut(text, marked[0]); !d.direct && isAboutAnother(strings.TrimRight(lead, ", "), name) {
			return stated{}, false
		}
		d.vague = conditional().MatchString(text) && !d.direct
	}
	return d, len(d.values) > 0
}

// isAboutAnother reports whether the words before a cue end in some other name.
func isAboutAnother(lead, name string) bool {
	clause := lead[strings.LastIndexAny(lead, ",;")+1:]
	return slices.ContainsFunc(codeSpans(clause), func(span string) bool {
		return nameIndex(span, lastPart(name)) < 0 && isIdentifier(span)
	})
}

// defaultAfterName reads a sentence of prose in which no other name comes between the name and the default.
func defaultAfterName(s sentence, name string) (stated, bool) {
	text := asserted(s.text)
	at := nameIndex(text, name)
	if at < 0 {
		return stated{}, false
	}
	rest := strings.TrimPrefix(text[at+len(name):], "`")
	between, _, _ := strings.Cut(rest, "efault")
	if slices.ContainsFunc(codeSpans(between), isIdentifier) || strings.Contains(between, ";") {
		return stated{}, false
	}
	d, given := defaultIn(rest, name)
	d.passage, d.vague = s, d.vague || conditional().MatchString(text)
	return d, given
}

func (d stated) against(c Claim, w weight) finding {
	same := func(value string) bool { return sameValue(c.Value, value) || sameDuration(c, value) }
	f := finding{got: reports.Scalar(strings.Trim(d.values[0], `"`)), passage: d.passage, weight: w}
	switch {
	case slices.ContainsFunc(d.values, same) && !d.restricted:
		f.status, f.message = reports.Pass, fmt.Sprintf("the default of `%s` is %s", c.Name, c.Value)
	case slices.ContainsFunc(d.others, same) || slices.ContainsFunc(d.values, same):
		f.status, f.message = reports.Review, fmt.Sprintf("%s is the default of `%s` only under a condition, if at all", c.Value, c.Name)
	case d.vague || d.restricted || !slices.ContainsFunc(d.values, func(value string) bool { return typeOf(value) == typeOf(c.Value) }):
		f.status, f.message = reports.Review, fmt.Sprintf("the docs do not give %s as the default of `%s`", c.Value, c.Name)
	default:
		f.status, f.message = reports.Fail, fmt.Sprintf("the default of `%s` is %s, not %s", c.Name, f.got, c.Value)
	}
	return f
}

// sameDuration takes the unit of a bare number from a name such as API_TIMEOUT_MS.
func sameDuration(c Claim, value string) bool {
	return (strings.HasSuffix(c.Name, "_MS") || strings.HasSuffix(c.Name, "Ms")) && sameValue(c.Value, value+" ms")
}
