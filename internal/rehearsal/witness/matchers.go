package witness

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/names"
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
func meantBy(part string, known []string) []string {
	if name := names.Spelled(strings.Trim(part, "^$"), known); name != "" {
		return []string{name}
	}
	if wholeName().MatchString(part) {
		return nil
	}
	if pattern, err := regexp.Compile("(?i)" + part); err == nil && slices.ContainsFunc(known, pattern.MatchString) {
		return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !pattern.MatchString(name) })
	}
	if found := leadingName().FindStringSubmatch(part); found != nil && !onlyInScript().MatchString(part) {
		return meantBy(found[1], known)
	}
	return nil
}

// toolsMeantBy returns the witnesses for a part of a matcher. If they are only guesses, their silence shows nothing.
func toolsMeantBy(part string) (calls []call, areGuesses bool) {
	meant, example := meantBy(part, toolNames), exampleOf(part)
	switch isName := wholeName().MatchString(example); {
	case strings.HasPrefix(strings.ToLower(example), "mcp") && isName:
		return serverCalls(example), false
	case len(meant) > len(tools)/2:
		meant, areGuesses = []string{"Read", "Bash"}, part != ""
	case meant != nil:
	case isName && strings.EqualFold(example, strings.Trim(part, "^$")):
		meant = []string{strings.Trim(part, "^$")} // the build knows its tools' old names
	case isName: // it may mean a server's tool, and one that was made up to fit it would show nothing
	default:
		meant, areGuesses = []string{"Read", "Bash", "Write", "mcp__x__x"}, onlyInScript().MatchString(part)
	}
	for _, name := range meant {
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
