package setup

import (
	"strings"

	"reverify/internal/names"
)

// families are the words that name a model by themselves. Any other family is known by "Claude" before it.
var families = append(names.UsualFamilies(), "mythos", "opusplan")

// modelName is the alias or the id in a setting, without a provider's additions or a context size. It is empty for
// anything else, as a gateway's address can stand there.
func modelName(value string) string {
	if model, isID := names.ParseModel(value); isID {
		return model.Name
	}
	alias, _, _ := strings.Cut(value, "[")
	if alias == "inherit" || !isLowerWord(alias) {
		return ""
	}
	return alias
}

// model is the id that a word stands for with the words beside it, as in "Opus 5.5" or "Claude 3.5 Sonnet".
func (w word) model() string {
	lead := w.near()
	for _, model := range families.Models(lead + w.text + w.after[:min(len(w.after), 12)]) {
		if model.End > len(lead) && model.Start < len(lead)+len(w.text) {
			return model.Name
		}
	}
	return ""
}
