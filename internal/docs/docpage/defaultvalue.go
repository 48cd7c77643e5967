package docpage

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/docs/english"
)

var (
	anyValue = lazy.Regexp("`[^`]+`|\\b\\d[\\d,.]*")
	// outcome is the whole of what "unset, so" may go on to say for X to be the default.
	outcome = lazy.Regexp("^, so [\\w' -]{1,40} (?:is|are|uses|follows|stays?|remains?|waits|keeps|applies) " +
		"(`[^`]+`|\\d[\\d,.]*(?: \\w+)?|on|off|enabled|disabled)$")
	notNouns = english.NewWordSet("unless applies is as was across")
)

// readValue reads the words that follow "default:".
func readValue(text, name string) Default {
	value, rest := leadingValue(strings.TrimSpace(text))
	if value == "" {
		return Default{}
	}
	isLiteral := strings.IndexAny(text, "`\"") == 0
	if word := strings.ToLower(value); !isLiteral && (word == "unset" || word == "not set" || word == "none") {
		return readUnset(word, rest, name)
	}
	d := Default{Spellings: []string{value}}
	d.Vague = !isLiteral && english.TypeOf(value) == english.Words && !english.IsDigitAt(value, len(value)-1)
	if match := respelled().FindStringSubmatch(rest); match != nil && english.TypeOf(value) == english.Number {
		again := english.Tokenize(match[1] + match[2])
		if q, length := english.LeadingQuantity(again); length == len(again) && q.Unit != "" {
			d.Spellings, rest = append(d.Spellings, markdown.Plain(match[1]+match[2])), rest[len(match[0]):]
		}
	}
	d.Conditional = Qualifies(value, rest) || d.Vague && english.Has(value, english.AnyHedge)
	return d
}

// leadingValue returns the quantity, the literal or the few words that text starts with.
func leadingValue(text string) (value, rest string) {
	words := english.Tokenize(text)
	_, length := english.LeadingQuantity(words)
	if strings.IndexAny(text, "`\"") == 0 {
		quoted, rest, _ := strings.Cut(text[1:], text[:1])
		if length == 0 || quoted == "" || strings.Trim(quoted, "0123456789,.") != "" {
			return quoted, rest
		}
	}
	if length == 0 {
		value, rest = english.Cut(strings.TrimSuffix(text, "."), ",", ";", ":", " (",
			" when ", " if ", " on ", " for ", " unless ", " so ", " in ", " and ", " or ", " with ")
		return markdown.Plain(value), rest
	}
	if length < len(words) && strings.HasSuffix(words[length].Text, "s") && !notNouns[words[length].Text] {
		length++ // 200 lines
	}
	return words[:length].In(text), strings.TrimLeft(text[words[length-1].End:], "`\"")
}

// readUnset takes "unset, so … X" to mean X.
func readUnset(unset, rest, name string) Default {
	d := Default{Spellings: []string{unset, "unset"}, Vague: rest != ""}
	match := outcome().FindStringSubmatch(rest)
	if match == nil || english.Has(rest, english.AnyHedge) || len(ValuesIn(rest)) > 1 {
		return d
	}
	value := markdown.Plain(match[1])
	isSwitch := english.TypeOf(value) == english.Switch && match[1][0] != '`'
	if !english.LooksLikeName(value) && (!isSwitch || !isInverted(name)) {
		d.Spellings, d.Vague = append([]string{value}, d.Spellings...), false
	}
	return d
}

// ValuesIn returns the code spans and the quantities of a text.
func ValuesIn(text string) []string {
	var values []string
	for _, at := range anyValue().FindAllStringIndex(text, -1) {
		isVersion := strings.HasSuffix(text[:at[0]], ".") || strings.Count(text[at[0]:at[1]], ".") > 1 && text[at[0]] != '`'
		if value, _ := leadingValue(text[at[0]:]); value != "" && !isVersion {
			values = append(values, value)
		}
	}
	return values
}
