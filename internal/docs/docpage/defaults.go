package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// Default is a default as one known form gives it.
type Default struct {
	// Spellings are one value, perhaps said in several ways: 600000, or 10 minutes.
	Spellings []string
	// Conditional is set when the value holds in some cases only.
	Conditional bool
	// Vague is set when the value is a description, which cannot contradict a claim.
	Vague bool
	// InProse is set when the form is a sentence, and not a field or a column.
	InProse bool
	Passage Sentence
}

// Defaults is all that an entry says of its name's default.
type Defaults struct {
	Stated []Default
	// Unread has the sentences that speak of a default, whether or not in a known form. Their values are no defaults,
	// but a claim that gives one of them is not refuted.
	Unread []Sentence
	// Unit is that of a bare number, if the name or the entry gives one.
	Unit string
}

const whenUnset = `(?:when|if) (?:it is |it's |left )?(?:unset|not set|omitted|not specified|unspecified|absent)`

var (
	// The forms that lead to a value. A group captures a subject, which must then be the entry's own.
	defaultField = lazy.Regexp(`(?i)^(?:(?:boolean|string|number|integer|optional)[,.] )?` +
		`(?:defaults?(?: value)? ?[:=] ?|defaults to |(?:the |its )?default(?: value)? is |default )`)
	defaultSentence = lazy.Regexp(`(?i)^(?:(.*?),? (?:(?:and|which) )?(?:now )?` +
		`(?:defaults to|defaulting to|has a default of)` +
		`|the default (?:value )?(?:for |of )?(.{1,50}?) is|by default,? (.{1,40}?) is` +
		`|overrides? the default ([^,]{1,60}), which is) `)
	// The forms that follow a value.
	markedValue = lazy.Regexp("(?i)(`[^`]+`|\\b\\d[\\d,.]*(?: \\w+)?)" +
		`(?: \((?:the )?default\)|,? (?:which )?is the default(?:$|[,.])` +
		`|, the default(?:$|[,:])|: (?:the )?default(?:$|[,.]))`)
	byDefault = lazy.Regexp(`(?i)^(?:(.*?)(?:,| is| are) (?:\w+ and )?)?` +
		"(on|off|enabled|disabled|included|excluded|`[^`]+`|\\d[\\d,.]*(?: \\w+)?) by default")

	unsetOpening = lazy.Regexp(`(?i)^` + whenUnset + `,? `)
	respelled    = lazy.Regexp(`^(?: \(([^()]{1,24})\)|,? (?:or|which is|i\.e\.|/|=|about|that is,) (\d[^,;()]{0,20}))`)
	unitWords    = lazy.Regexp(`(?i)(?:^|\bin |\bnumber of |^Type: \w+, |\bhow many )` +
		`(milliseconds|seconds|minutes|hours|days)\b`)
)

// Defaults reads a Default column, else a Default field, else each clause of the entry.
func (e Definition) Defaults() Defaults {
	all := Defaults{Unit: e.unit()}
	sentences := e.sentences()
	for i, s := range sentences {
		if strings.HasPrefix(s.column, "default") && s.opens {
			d := readValue(english.Clauses(english.Asserted(s.words))[0], e.Name)
			d.Passage = e.Passage()
			d.Conditional = d.Conditional || strings.TrimSuffix(s.column, " value") != "default" || hasRival(d, sentences[i:])
			if len(d.Spellings) > 0 {
				return Defaults{[]Default{d}, []Sentence{s.Sentence}, all.Unit}
			}
		}
	}
	for at, s := range sentences {
		if !strings.Contains(strings.ToLower(s.words), "default") {
			continue
		}
		describes := s.block <= 1 && (s.opens || sentences[at-1].words == "Optional.")
		stated := defaultReader{e.subject(), sentences[0].words, describes}.sentence(s.words)
		for i, d := range stated {
			stated[i].Passage, stated[i].Conditional = e.quoting(s.Sentence), d.Conditional || hasRival(d, sentences[at:])
		}
		if e.Blocks[s.block].Label == "Default" && len(stated) > 0 {
			return Defaults{stated[:1], []Sentence{s.Sentence}, all.Unit}
		}
		all.Stated, all.Unread = append(all.Stated, stated...), append(all.Unread, e.quoting(s.Sentence))
	}
	return all
}

func (e Definition) unit() string {
	if words := english.NameWords(e.Name); len(words) > 1 && english.IsDuration(english.UnitOf(words[len(words)-1])) {
		return english.UnitOf(words[len(words)-1])
	}
	for _, s := range e.sentences() {
		if match := unitWords().FindStringSubmatch(s.words); match != nil && s.opens {
			return english.UnitOf(strings.ToLower(match[1]))
		}
	}
	return ""
}

type defaultReader struct {
	subject english.Subject
	// description is the entry's first sentence, whose nouns later ones may use for it.
	description string
	// describes is set for a sentence that opens the entry, or one of its cells.
	describes bool
}

func (r defaultReader) sentence(text string) []Default {
	text = leadingDate().ReplaceAllString(unsetOpening().ReplaceAllString(english.Asserted(text), ""), "")
	at := markedValue().FindStringIndex(text)
	isOnDefault := at != nil && text[:at[0]] == "When " // "When `true` (default), …" says what the default does
	var all []Default
	for _, clause := range english.Clauses(text) {
		all = append(all, r.clause(clause)...)
		for _, remark := range english.Remarks(clause) {
			all = append(all, r.remark(remark)...)
		}
	}
	for i := range all {
		all[i].Conditional = all[i].Conditional || english.OpensWithCondition(text) && !isOnDefault
	}
	return slices.DeleteFunc(all, func(d Default) bool { return len(d.Spellings) == 0 || r.isOfWhatItSwitches(d) })
}

// isOfWhatItSwitches is true of "Set to `1` to wait an hour (default: 5 minutes)".
func (r defaultReader) isOfWhatItSwitches(d Default) bool {
	q := english.QuantityIn(d.Spellings[0])
	isSwitch := scan.Contains(r.description, " to `1` to ", " to `true` to ")
	return isSwitch && (q.Number > 1 || q.Unit != "")
}

// remark reads "(default: 8)" at the end of the entry's description, or of a clause on the name itself.
func (r defaultReader) remark(remark english.Remark) []Default {
	isOwn := strings.HasPrefix(r.description, remark.Before) || r.describes && !r.subject.HasAnother(remark.Before) ||
		pointsToSelf(remark.Before) || offer().MatchString(remark.Before)
	if !isOwn || remark.After != "" && remark.After[0] == ' ' && !strings.HasPrefix(remark.After, " and ") {
		return nil
	}
	parts := english.Split(remark.Text, "; ", ", default")
	for i, part := range parts {
		value, isField := fieldValue(strings.TrimLeft(part.Joint, ";, ") + part.Text)
		if !isField {
			continue
		}
		d := readValue(value, string(r.subject))
		d.Conditional = d.Conditional || english.OpensWithCondition(remark.Text) ||
			slices.ContainsFunc(parts[i+1:], func(p english.Part) bool { return isRival(d, p.Text) })
		return []Default{d}
	}
	return nil
}

// fieldValue returns what follows "Default:". After the bare word, only a literal is a value: not "Default timeout".
func fieldValue(clause string) (value string, isField bool) {
	lead := defaultField().FindString(clause)
	value = clause[len(lead):]
	if strings.HasSuffix(strings.ToLower(lead), "default ") {
		return value, strings.IndexAny(value, "`\"0123456789") == 0
	}
	return value, lead != ""
}

func (r defaultReader) clause(clause string) []Default {
	name := string(r.subject)
	if value, isField := fieldValue(clause); isField {
		return []Default{readValue(value, name)}
	}
	if match := defaultSentence().FindStringSubmatch(clause); match != nil {
		d := readValue(clause[len(match[0]):], name)
		d.InProse = true
		if len(d.Spellings) > 0 && r.owns(strings.Join(match[1:], ""), d.Spellings[0]) {
			return []Default{d}
		}
		return nil
	}
	if match := byDefault().FindStringSubmatch(clause); match != nil {
		value := markdown.Plain(match[2])
		isState := english.TypeOf(value) == english.Switch && match[2][0] != '`'
		if r.owns(match[1], value) && (!isState || !isInverted(name)) {
			d := Default{Spellings: []string{strings.ToLower(value)}, InProse: match[1] != ""}
			d.Conditional = Qualifies(value, clause[len(match[0]):])
			return []Default{d}
		}
	}
	if at := markedValue().FindStringSubmatchIndex(clause); at != nil {
		before := clause[:at[0]]
		label, _ := english.Cut(before, ": ")
		if !english.Has(before, refusals) && !r.subject.HasAnother(label) && endsInListPlace(before) {
			value := strings.Trim(clause[at[2]:at[3]], "`")
			return []Default{{Spellings: []string{value}, Conditional: strings.HasPrefix(clause[at[1]:], " only")}}
		}
	}
	return nil
}

// endsInListPlace reports whether a value after these words opens a clause, or is a member of a list.
func endsInListPlace(before string) bool {
	return before == "" || before == "When " || announcement().FindString(before) == before ||
		scan.HasSuffix(before, ": ", "(", "• ") || scan.HasSuffix(before, listJoints...)
}

// owns reports whether the subject of a sentence is the entry's: itself, or in the words of its name or description.
func (r defaultReader) owns(phrase, value string) bool {
	topic := english.NameWords(string(r.subject))
	if english.TypeOf(value) != english.Switch {
		// What a description names can be on or off by itself, but its amount is the entry's.
		topic = append(topic, english.NameWords(r.description)...)
	}
	return !english.Has(phrase, english.AnyHedge) && len(Without(content(phrase, r.subject), topic)) == 0
}

var turningOff = english.NewWordSet("disable hide skip no suppress block omit")

// isInverted is true of a name that turns something off. What is "on by default" is then that thing.
func isInverted(name string) bool {
	return slices.ContainsFunc(english.NameWords(name), func(word string) bool { return turningOff[word] })
}
