package bundled

import (
	"slices"
	"strings"
	"unicode"
)

const variablePrefix = "CLAUDE_CODE_"

// harmlessValues has a value for each ending of a variable's name. A variable of any other kind is never set,
// as it could do anything, such as lead the build to another provider. A scan still finds the wording behind it.
var harmlessValues = map[string]string{
	"_MODEL": "haiku", "_MODEL_FORCE": "1", "_EFFORT": "low",
}

// maxSwitches bounds the turns of the probe's session.
const maxSwitches = 8

// switchesAmong returns a value for each variable that names only what the text speaks of, and so may change it.
func switchesAmong(variables []string, text string) map[string]string {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToUpper(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		words[word] = true
	}
	isForeign := func(word string) bool { return !words[word] && !words[word+"S"] }
	switches := map[string]string{}
	for _, variable := range variables {
		for ending, value := range harmlessValues {
			stem, hasEnding := strings.CutSuffix(variable, ending)
			topic, hasTopic := strings.CutPrefix(stem, variablePrefix)
			isOnTopic := hasTopic && !slices.ContainsFunc(strings.Split(topic, "_"), isForeign)
			if hasEnding && isOnTopic && len(switches) < maxSwitches {
				switches[variable] = value
			}
		}
	}
	return switches
}
