package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
)

// families are the words that name a model by themselves. Any other family is known by "Claude" before it.
var families = []string{"opus", "sonnet", "haiku", "fable", "mythos", "opusplan"}

var (
	modelID   = lazy.Regexp(`claude-(?:[a-z]+-\d+|\d+(?:-\d)?-[a-z]+)(?:-\d+)*`)
	modelDate = lazy.Regexp(`-20\d{6}$`)
	// modelVersion follows a family in prose.
	modelVersion = lazy.Regexp(`^[ \x{a0}-]?(\d)(?:\.(\d))?(?:$|[^\w.%]|\.(?:$|\D))`)
)

func undated(id string) string {
	if !strings.Contains(id, "-20") {
		return id
	}
	return modelDate().ReplaceAllString(id, "")
}

// modelName is the alias or the id in a setting, without a provider's additions or a context size. It is empty for
// anything else, as a gateway's address can stand there.
func modelName(value string) string {
	if id := modelID().FindString(value); id != "" {
		return id
	}
	alias, _, _ := strings.Cut(value, "[")
	if alias == "inherit" || !isLowerWord(alias) {
		return ""
	}
	return alias
}

func isFamily(word string) bool {
	return slices.ContainsFunc(families, func(family string) bool {
		return len(family) == len(word) && strings.EqualFold(family, word)
	})
}

// spokenModel is the id for a family and the text after it, as in "Opus 5.5", or nothing if no version follows.
func spokenModel(family, after string) string {
	version := modelVersion().FindStringSubmatch(after[:min(len(after), 12)])
	if version == nil || isLower(family[0]) && after[0] == ' ' { // "sonnet 0.5" is an alias and a figure
		return ""
	}
	return strings.TrimSuffix("claude-"+strings.ToLower(family)+"-"+version[1]+"-"+version[2], "-")
}

var versionFirst = lazy.Regexp(`Claude (\d)(?:\.(\d))? $`)

// olderModel is the id for a family with its version before it, as in "Claude 3.5 Sonnet", or nothing.
func olderModel(family word) string {
	if !strings.Contains(family.near(), "Claude ") {
		return ""
	}
	version := versionFirst().FindStringSubmatch(family.near())
	if version == nil {
		return ""
	}
	return strings.ReplaceAll("claude-"+version[1]+"-"+version[2]+"-"+strings.ToLower(family.text), "--", "-")
}
