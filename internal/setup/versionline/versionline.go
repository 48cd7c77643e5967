// Package versionline finds the words that say which Claude Code version a file was checked against.
package versionline

import (
	"errors"
	"regexp"
	"strings"

	"reverify/internal/base/release"
)

// Pattern is literal text with {version}, and optionally {date} and {any}.
type Pattern struct{ expression *regexp.Regexp }

// Compile reads a pattern.
func Compile(pattern string) (Pattern, error) {
	words := strings.NewReplacer("{version}", "", "{date}", "", "{any}", "").Replace(pattern)
	if strings.Count(pattern, "{version}") != 1 || strings.Count(pattern, "{date}") > 1 || strings.TrimSpace(words) == "" {
		return Pattern{}, errors.New(`a pattern needs one {version} and the words around it, ` +
			`as in "checked against {version} on {date}"`)
	}
	expression, err := regexp.Compile(strings.NewReplacer(
		`\{version\}`, `v?(?P<version>`+release.Pattern+`)`,
		`\{date\}`, `(?P<date>\d{4}-\d\d-\d\d)`,
		`\{any\}`, `.*?`,
	).Replace(regexp.QuoteMeta(pattern)))
	return Pattern{expression}, err
}

// Line is where a pattern first matches. Later matches are history.
type Line struct {
	Number  int
	Version string
	Words   string
}

// Find returns the first match.
func (p Pattern) Find(text string) (Line, bool) {
	match := p.expression.FindStringSubmatchIndex(text)
	if match == nil {
		return Line{}, false
	}
	version := 2 * p.expression.SubexpIndex("version")
	start, end := match[version], match[version+1]
	return Line{1 + strings.Count(text[:start], "\n"), text[start:end], text[match[0]:match[1]]}, true
}

// Update sets the version and the date of the first match, and changes nothing else.
func (p Pattern) Update(text, version, date string) string {
	match := p.expression.FindStringSubmatchIndex(text)
	values := map[string]string{"version": version, "date": date}
	for group := len(match)/2 - 1; group > 0; group-- {
		text = text[:match[2*group]] + values[p.expression.SubexpNames()[group]] + text[match[2*group+1]:]
	}
	return text
}
