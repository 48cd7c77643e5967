package witness

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

var (
	wrapped      = lazy.Regexp(`^(?:\(\?i\))?\^?\((?:\?:)?([^()?]*)\)\$?$`)
	alternative  = lazy.Regexp(`(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|[^|,])+`)
	wholeName    = lazy.Regexp(`^[\w-]+$`)
	leadingName  = lazy.Regexp(`^(?:\(\?i\))?\W*([\w-]+)`)
	onlyInScript = lazy.Regexp(`\(\?<?[!=]|\\\d|\([^)]*\(`)
)

// alternatives returns the parts of a matcher that each ask for something.
func alternatives(matcher string) []string {
	switch {
	case matcher == "" || matcher == "*":
		return []string{""}
	case onlyInScript().MatchString(matcher):
		return []string{matcher}
	}
	parts := alternative().FindAllString(wrapped().ReplaceAllString(matcher, "$1"), -1)
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// meantBy returns the names that a part of a matcher plainly means. It errs on the wide side, in any case and by a
// leading name, as the build is then asked whether it agrees.
func meantBy(part string, names []string) []string {
	if name := sameWord(strings.Trim(part, "^$"), names); name != "" {
		return []string{name}
	}
	if wholeName().MatchString(part) {
		return nil
	}
	if pattern, err := regexp.Compile("(?i)" + part); err == nil && slices.ContainsFunc(names, pattern.MatchString) {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pattern.MatchString(name) })
	}
	if found := leadingName().FindStringSubmatch(part); found != nil && !onlyInScript().MatchString(part) {
		return meantBy(found[1], names)
	}
	return nil
}

// toolsMeantBy returns the witnesses for a part of a matcher. If they are only guesses, their silence shows nothing.
func toolsMeantBy(part string) (calls []call, areGuesses bool) {
	names, example := meantBy(part, toolNames), exampleOf(part)
	switch isName := wholeName().MatchString(example); {
	case strings.HasPrefix(strings.ToLower(example), "mcp") && isName:
		return serverCalls(example), false
	case len(names) > len(tools)/2:
		names, areGuesses = []string{"Read", "Bash"}, part != ""
	case names != nil:
	case isName && strings.EqualFold(example, strings.Trim(part, "^$")):
		names = []string{strings.Trim(part, "^$")} // the build knows its tools' old names
	case isName:
		names, areGuesses = []string{"mcp__x__" + example}, true
	default:
		names, areGuesses = []string{"Read", "Bash", "Write", "mcp__x__x"}, onlyInScript().MatchString(part)
	}
	for _, name := range names {
		calls = append(calls, usualCall(name))
	}
	return calls, areGuesses
}

// exampleOf returns a text that a pattern matches, or nothing.
func exampleOf(pattern string) string {
	tree, err := syntax.Parse(strings.TrimPrefix(pattern, "(?i)"), syntax.Perl)
	if err != nil {
		return ""
	}
	return exampleIn(tree)
}

func exampleIn(tree *syntax.Regexp) (text string) {
	switch tree.Op {
	case syntax.OpLiteral:
		return string(tree.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		class, letters := regexp.MustCompile(tree.String()), "xabcdefghijklmnopqrstuvwyz0123456789_-"
		return class.FindString(letters + strings.ToUpper(letters))
	case syntax.OpAlternate:
		return exampleIn(tree.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(exampleIn(tree.Sub[0]), max(tree.Min, 1))
	}
	for _, part := range tree.Sub {
		text += exampleIn(part)
	}
	return text
}
