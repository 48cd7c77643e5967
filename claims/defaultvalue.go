package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

var (
	// respelled is the same value again, with no condition after it: "(20 seconds)" or ", or 2 minutes".
	respelled = lazy.Regexp(`^(?: \(([^()]{1,24})\)|,? (?:or|which is|i\.e\.|/|about|that is,) (?:about )?(\d[^,;()]{0,20}?)(?:[,;)]|\.?$)| = (\d[^,;()]{0,20}))`)
	anyValue  = lazy.Regexp("`[^`]+`|\\b\\d[\\d,.]*\\d(?: ?[a-zA-Z%]+)?|\\b\\d(?: ?[a-zA-Z%]+)?")
	phraseEnd = lazy.Regexp(`[,;()]|\.$|\. | (?:when|if|on|for|unless|so|in|and|or|with) `)
	switchEnd = lazy.Regexp(`\b(?:is|are|stays?|remains?) (on|off|enabled|disabled)(?:$|[.,;])`)
	unsetLead = lazy.Regexp(`(?i)^(?:unset|not set|none)\b`)
	// inPassing is a code span that only illustrates, or qualifies the words after it: "the `verbose` setting".
	inPassing = lazy.Regexp("such as `|^[^`]*`[^`]+`(?:-| (?:setting|key|flag|variable|command|yourself)\\b)")
)

// readDefault reads the words that follow "default:".
func readDefault(text, name string) stated {
	text = strings.TrimSpace(text)
	if unset := unsetLead().FindString(text); unset != "" {
		return readUnset(strings.ToLower(unset), text[len(unset):], name)
	}
	var d stated
	value, rest := leadingValue(text)
	if value == "" {
		return d
	}
	d.values = []string{value}
	d.vague = !strings.ContainsAny(text[:1], "`\"") && typeOf(value) == wordsType && (strings.Contains(value, " ") && !isDigitAt(value, len(value)-1) || value == "varies")
	if next := tokenize(rest); text[0] == '`' && typeOf(value) == numberType && len(next) > 0 && unitOf(next[0].text) != "" {
		d.values[0], rest = value+" "+next[0].text, rest[next[0].end:] // `30` days
	}
	if match := respelled().FindStringSubmatch(rest); match != nil && typeOf(value) == numberType {
		again := markdown.Plain(match[1] + match[2] + match[3])
		if q, length := leadingQuantity(tokenize(again)); length > 0 && length == len(tokenize(again)) && q.unit != "" {
			d.values = append(d.values, again)
		}
	}
	clause, _, _ := strings.Cut(rest, "maximum")
	clause, _, _ = strings.Cut(clause, ", so ")
	d.others = valuesIn(clause)
	return d
}

func leadingValue(text string) (value, rest string) {
	if text == "" {
		return "", ""
	}
	if quote := text[:1]; quote == "`" || quote == `"` {
		value, rest, _ = strings.Cut(text[1:], quote)
		return value, rest
	}
	t := tokenize(text)
	if _, length := leadingQuantity(t); length > 0 {
		if next := t[length:min(len(t), length+1)]; isNoun(next) && strings.HasSuffix(next[0].text, "s") && !slices.Contains([]string{"unless", "applies", "is", "as"}, next[0].text) {
			length++
		}
		return t[:length].in(text), strings.TrimPrefix(text[t[length-1].end:], "`")
	}
	end := len(text)
	if stop := phraseEnd().FindStringIndex(text); stop != nil {
		end = stop[0]
	}
	return markdown.Plain(text[:end]), text[end:]
}

// readUnset takes "unset, so … X" to mean X, where X is the only value in the words that follow.
func readUnset(unset, rest, name string) stated {
	d := stated{values: []string{unset, "unset"}}
	clause, _, _ := strings.Cut(rest, ";")
	values := slices.DeleteFunc(valuesIn(clause), isIdentifier)
	if state := switchEnd().FindStringSubmatch(clause); state != nil && len(values) == 0 && !inverted().MatchString(name) {
		values = state[1:]
	}
	switch {
	case len(values) == 1 && !later().MatchString(clause) && !inPassing().MatchString(clause):
		d.values = append(values, d.values...)
	case len(values) > 0:
		d.others, d.vague = values, true
	default:
		d.vague = strings.TrimSpace(clause) != ""
	}
	return d
}

func valuesIn(text string) []string {
	var values []string
	for _, at := range anyValue().FindAllStringIndex(text, -1) {
		value := text[at[0]:at[1]]
		if value[0] != '`' {
			value, _ = leadingValue(text[at[0]:])
		}
		if value != "" {
			values = append(values, markdown.Plain(value))
		}
	}
	return values
}

var identifier = lazy.Regexp(`^(?:--?[a-z][\w-]*|/[a-z][\w-]*|[A-Z][A-Z0-9]*_[A-Z0-9_]+|[a-z][a-z0-9.]*[A-Z][\w.]*)$`)

// isIdentifier reports whether text is shaped like a flag, a command, a variable or a settings key.
func isIdentifier(text string) bool { return identifier().MatchString(text) }
