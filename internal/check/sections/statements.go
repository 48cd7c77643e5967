package sections

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

const (
	releaseNumber = `(?:Claude Code )?\bv?(\d+\.\d+\.\d+)`
	number        = `(?:\d[\d,]*(?:\.\d+)?|two|three|four|five|six|seven|eight|nine|ten)`
	unit          = `(?:%|[KM]\b|\b(?:[ -](?:m|millisecond|second|minute|hour|day|[KMG]i?B)s?\b)?)`
	value         = "(`[^`]+`|" + number + unit + `|(?:on|off|enabled|disabled|true|false)\b)`
)

// anyOf matches any of the patterns, in upper or lower case.
func anyOf(patterns ...string) func() *regexp.Regexp {
	return lazy.Regexp("(?i)" + strings.Join(patterns, "|"))
}

var (
	// pastRemark matches from the words that turn to earlier releases to the end of the sentence.
	pastRemark = anyOf(`(?:^|[;:(] ?)(?:(?:before|prior to|until|through) ` + releaseNumber +
		`|(?:in|on|from) ` + releaseNumber + ` (?:through|to|and earlier|or earlier)` +
		`|(?:in |on )?(?:earlier|older) versions|previously\b).*`)
	// changeRemark matches where the docs date a change. What only "requires" a release is new, and breaks nothing.
	changeRemark = anyOf(`\b(?:before|prior to|as of|since|starting (?:in|with)) ` + releaseNumber)
	// aside matches examples, pointers to other pages, and the numbers of releases and models.
	aside = anyOf(
		`\((?:for example|e\.g\.|such as)[^()]*\)`,
		`\b(?:for example|e\.g\.|such as|like |example:|this example)[^;()]*`,
		`^see .*`,
		`(?:requires )?`+releaseNumber,
		`\b(?:opus|sonnet|haiku|fable|mythos)[ -]\d[\d.-]*`)
	figures  = anyOf(`\b` + number + unit)
	defaults = anyOf(
		`\bdefault(?:s to| is| of| value is|:)? (?:unset, so [^\x60]*)?`+value,
		`\b(on|off|enabled|disabled) by default`,
		value+` (?:\((?:the )?default\)|by default)`)
	retirement = anyOf(
		`^\(?(?:deprecated|removed|dropped|retired|renamed|obsolete)(?:[.):;,]|$| (?:in|as|since|alias|to) )`,
		`\b(?:this|it)(?: \w+)? (?:is|was|has been) (?:now )?(?:deprecated|removed|retired|renamed|a no-op|ignored\.?$)`,
		`^(?:it |this \w+ )?(?:has no effect\.?$|(?:is )?no longer (?:has any effect|supported|available|used|read))`,
		`no longer (?:reads|uses|supports) (?:this|it)\b`,
		`not supported anymore`)
	negation = anyOf(`\b(?:not|never|no|cannot|neither)\b`, `n['’]t\b`)
	// condition matches words that limit when something holds.
	condition = anyOf(
		`\bonly (?:when|if|on|in|for|with|from|applies|works|available|supported)\b`,
		`\bonly(?:\)|\.?$)`,
		`\b(?:unless|except|requires)\b`)
	// exclusion matches words that say where a name does nothing.
	exclusion = anyOf(
		`\b(?:ignore[sd]|no effect|no longer|not supported)\b`,
		`\b(?:(?:applies|works) only|only (?:applies|works))\b`)
	valueList = anyOf(`\b(?:values|options|one of|accepts)\b`)
	// listedName matches an item of a list, or a row of a table, that is about one name or value.
	listedName  = lazy.Regexp("^`[^`]+`: ")
	plainName   = lazy.Regexp(`^[-/]*[A-Za-z][\w.-]*$`)
	placeholder = lazy.Regexp(`\{\w+\}|<[\w-]+>`)
)

// stated returns what a sentence says of today: no remark on the past, and no aside.
func stated(sentence string) string {
	return strings.TrimSpace(aside().ReplaceAllString(pastRemark().ReplaceAllString(sentence, ""), ""))
}

var synonyms = map[string]string{
	"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
	"on": "true", "enabled": "true", "off": "false", "disabled": "false",
}

// meaning spells a value in one way, so that "five-minute" is 5 minutes and `"auto"` is auto.
func meaning(value string) string {
	value = placeholder().ReplaceAllString(value, "*")
	words := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return strings.ContainsRune("`\" -", r) })
	for i, word := range words {
		if same, isKnown := synonyms[word]; isKnown {
			word = same
		}
		words[i] = strings.TrimSuffix(strings.ReplaceAll(word, ",", ""), "s")
	}
	return strings.Join(words, " ")
}

// milliseconds has each unit of time as meaning spells it, so "ms" is m.
var milliseconds = map[string]float64{
	"m": 1, "millisecond": 1, "second": 1e3, "minute": 60e3, "hour": 3600e3, "day": 86400e3,
}

// spellings returns a value's meaning, and for a number with a unit the bare numbers that a setting might hold for it.
func spellings(value string) []string {
	whole := meaning(value)
	digits, unitName, _ := strings.Cut(whole, " ")
	amount, err := strconv.ParseFloat(digits, 64)
	if err != nil || unitName == "" {
		return []string{whole}
	}
	all := []string{whole, digits}
	if length := amount * milliseconds[unitName]; length > 0 {
		all[0] = fmt.Sprintf("%.0f millisecond", length)
		all = append(all, fmt.Sprintf("%.0f", length), fmt.Sprint(length/1e3))
	}
	return all
}

// valuesMissingFrom returns those of the values that mean none of have.
func valuesMissingFrom(have, values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return slices.ContainsFunc(have, func(other string) bool {
			a, b := spellings(value), spellings(other)
			return slices.Contains(a, b[0]) || slices.Contains(b, a[0])
		})
	})
}

func figuresIn(text string) []string { return figures().FindAllString(text, -1) }

func defaultsIn(text string) []string {
	var all []string
	for _, match := range defaults().FindAllStringSubmatch(text, -1) {
		all = append(all, strings.Trim(match[1]+match[2]+match[3], "`\""))
	}
	return all
}

// namesIn returns the code spans that are one name or one value.
func namesIn(text string) []string {
	var names []string
	for _, span := range markdown.CodeSpans(text) {
		if name := strings.Trim(span, `"${}`); plainName().MatchString(name) {
			names = append(names, name)
		}
	}
	return names
}
