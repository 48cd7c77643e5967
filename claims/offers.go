package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

var (
	// offer is a value that opens a clause, and the first words on what it does.
	offer = lazy.Regexp("(?:^|^Use |[,;] (?:or )?)`(\"?)([\\w-]+)\"?`( [a-z(][\\w']*(?: [\\w']+){0,2})")
	// setTo leads to values. A plain "Set" may lead to another key instead.
	setTo = lazy.Regexp("(?:^|[,;] )([Ss]et(?: (?:it |this )?to)?|Accepts [^;]*?\\bor|Type: string,) ((?:`[^`]+`(?:, or |, | or )?)+)")
	// aboutAnother marks a sentence whose code spans are some other name's values, or programs.
	aboutAnother = lazy.Regexp("\\bsets `[^`]+` to `|^Combine with |\\bpath to an? `")
)

// offeredValues returns those that the entry describes one at a time: "Set to `fork` to…".
func (e entry) offeredValues() []string {
	var values, bare []string
	sentences := e.sentences()
	for i, s := range sentences {
		text := asserted(s.text)
		if aboutAnother().MatchString(text) || i > 0 && strings.HasPrefix(text, "Set it ") && e.namesAnother(sentences[i-1]) {
			continue
		}
		values = append(values, valuesSetIn(text)...)
		if strings.Contains(text, "such as") {
			continue
		}
		for _, match := range offer().FindAllStringSubmatch(text, -1) {
			isQuoted, value, effect := match[1] != "", match[2], match[3]
			switch {
			case rejection().MatchString(effect) || strings.Contains(effect, "deprecated"):
			case isQuoted:
				values = append(values, value)
			case value == strings.ToLower(value):
				bare = append(without(bare, []string{value}), value)
			}
		}
	}
	// One bare word that opens a clause is as likely another key or a program; several make a list.
	if len(bare) > 1 || len(bare) == 1 && isLiteral(bare[0]) {
		values = append(values, bare...)
	}
	var distinct []string
	for _, value := range values {
		if value != e.name && !otherName().MatchString(value) && !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

// valuesSetIn returns the values that a sentence says to set.
func valuesSetIn(text string) []string {
	var values []string
	for _, match := range setTo().FindAllStringSubmatch(text, -1) {
		mayBeKey := strings.EqualFold(match[1], "set")
		for _, span := range codeSpans(match[2]) {
			if !mayBeKey || span == strings.ToLower(span) {
				values = append(values, strings.Trim(span, `"`))
			}
		}
	}
	return values
}

// namesAnother says whether an "it" after s could mean another variable or flag.
func (e entry) namesAnother(s sentence) bool {
	return slices.ContainsFunc(codeSpans(s.text), func(span string) bool {
		return otherName().MatchString(span) && !strings.HasPrefix(span, e.name)
	})
}

func isLiteral(word string) bool {
	return word == "true" || word == "false" || strings.Trim(word, "0123456789") == ""
}
