package names

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/base/scan"
)

// Model is one version of a family, however it was spelled: {"opus", "5.5"}.
type Model struct{ Family, Version string }

// Mention is a model in a text.
type Mention struct {
	Model
	// Name is the id as written, with its date, or the id that the prose stands for.
	Name       string
	Start, End int
}

var (
	// modelID has the family before the version, or after it as the third generation was spelled.
	modelID   = lazy.Regexp(`claude-(?:([a-z]+)-(\d{1,2}(?:-\d{1,2})?)|(\d(?:-\d)?)-([a-z]+))(?:-20\d{6})?(?:\b|_)`)
	modelDate = lazy.Regexp(`-20\d{6}$`)
	// spokenModel is "Opus 5.5", "Sonnet-4.5" or "Claude 3.5 Sonnet", if its word turns out to be a family.
	spokenModel = lazy.Regexp(`^(?:Claude[ \x{a0}](\d(?:\.\d)?)[ \x{a0}]([A-Z][a-z]+)|` +
		`([A-Za-z][a-z]+)([ \x{a0}-]?)(\d(?:\.\d{1,2})?)(?:$|[^\w.%]|\.(?:$|\D)))`)
)

// ParseModel finds the id in a setting's value, which can have a provider's additions or a context size.
func ParseModel(value string) (Mention, bool) {
	if found := idsIn(value); len(found) > 0 {
		return found[0], true
	}
	return Mention{}, false
}

func idsIn(text string) []Mention {
	if !strings.Contains(text, "claude-") {
		return nil
	}
	var all []Mention
	for _, at := range modelID().FindAllStringIndex(text, -1) {
		id := strings.TrimSuffix(text[at[0]:at[1]], "_")
		match := modelID().FindStringSubmatch(id)
		if model := (Model{match[1] + match[4], strings.ReplaceAll(match[2]+match[3], "-", ".")}); model.Family != "code" {
			all = append(all, Mention{model, id, at[0], at[0] + len(id)})
		}
	}
	return all
}

// Undated returns an id without its date.
func Undated(id string) string {
	if !strings.Contains(id, "-20") {
		return id
	}
	return modelDate().ReplaceAllString(id, "")
}

// ID spells the model as the API does, without a date.
func (m Model) ID() string {
	version := strings.ReplaceAll(m.Version, ".", "-")
	if major, _, _ := strings.Cut(m.Version, "."); major == "3" {
		return "claude-" + version + "-" + m.Family
	}
	return "claude-" + m.Family + "-" + version
}

// Spoken spells the model as prose does: Opus 5.5.
func (m Model) Spoken() string {
	if m.Family == "" {
		return ""
	}
	return strings.ToUpper(m.Family[:1]) + m.Family[1:] + " " + m.Version
}

// Compare orders two models by version, the older first.
func (m Model) Compare(other Model) int { return release.Compare(m.Version, other.Version) }

// Families are the words, in lower case, that name a model by themselves.
type Families []string

// UsualFamilies are what a build is first asked about, and what is known without one.
func UsualFamilies() Families { return Families{"opus", "sonnet", "haiku", "fable"} }

// FamiliesOf adds to the usual families those of the ids that a build was seen to send.
func FamiliesOf(ids ...string) Families {
	families := UsualFamilies()
	for _, id := range ids {
		if model, isID := ParseModel(id); isID && !families.Has(model.Family) {
			families = append(families, model.Family)
		}
	}
	return families
}

// Has reports whether a word is a family, in any case.
func (f Families) Has(word string) bool {
	return slices.ContainsFunc(f, func(family string) bool {
		return len(family) == len(word) && strings.EqualFold(family, word)
	})
}

// Models finds each model with a version, in order. An id, or "Claude" before it, also tells of an unknown family.
func (f Families) Models(text string) []Mention {
	all := idsIn(text)
	for at := 0; at < len(text); at++ {
		if !isLetter(text[at]) {
			continue
		}
		start := at
		for at < len(text) && isLetter(text[at]) {
			at++
		}
		word, isBranded := text[start:at], strings.HasSuffix(text[:start], "Claude ")
		isNamed := f.Has(word) || word == "Claude" || isBranded && word != "Code" && word[0] < 'a'
		if !isNamed || strings.HasSuffix(text[:start], "claude-") {
			continue
		}
		if mention, found := f.spokenAt(text, start); found {
			all, at = append(all, mention), mention.End-1
		}
	}
	slices.SortFunc(all, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

func (f Families) spokenAt(text string, start int) (Mention, bool) {
	rest := text[start:min(len(text), start+32)]
	at := spokenModel().FindStringSubmatchIndex(rest)
	if at == nil {
		return Mention{}, false
	}
	group := func(n int) string { return rest[max(at[2*n], 0):max(at[2*n+1], 0)] }
	model := Model{strings.ToLower(group(2) + group(3)), group(1) + group(5)}
	isFigure := rest[0] >= 'a' && group(4) == " " // "sonnet 0.5" is an alias and a figure
	if isFigure || model.Family == "claude" || group(2) != "" && !f.Has(model.Family) {
		return Mention{}, false
	}
	return Mention{model, model.ID(), start, start + max(at[5], at[11])}, true
}

func isLetter(c byte) bool { return scan.IsLower(c) || scan.IsUpper(c) }
