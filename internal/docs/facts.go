package docs

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

// facts is what a text states of a name today, without its examples and its remarks on the past.
type facts struct {
	text              string
	isRetired         bool
	defaults, figures []string
	// names has the code spans that are one name or one value.
	names []string
	unit  string
}

var (
	plainName   = lazy.Regexp(`^[-/]*[A-Za-z][\w.-]*$`)
	placeholder = lazy.Regexp(`\{\w+\}|<[\w-]+>`)
)

func readFacts(name string, sentences []string) facts {
	var asserted []string
	for _, text := range sentences {
		if !strings.HasPrefix(text, "See ") {
			asserted = append(asserted, english.Asserted(text))
		}
	}
	defaults := docpage.Described(name, sentences...).Defaults()
	f := facts{text: strings.Join(asserted, "\n"), isRetired: IsRetired(name, sentences...), unit: defaults.Unit}
	for _, d := range defaults.Stated {
		if !d.Vague {
			f.defaults = append(f.defaults, placeholder().ReplaceAllString(d.Spellings[0], "…"))
		}
	}
	for _, amount := range english.Amounts(f.text) {
		f.figures = append(f.figures, amount.In(f.text))
	}
	for _, span := range markdown.CodeSpans(f.text) {
		if span = strings.Trim(span, `"${}`); plainName().MatchString(span) {
			f.names = append(f.names, span)
		}
	}
	return f
}

// revision is an entry before and after, with the number of its sentences that differ.
type revision struct {
	before, after facts
	changes       int
}

// missing returns those of the values that mean none of the others.
func (r revision) missing(values, others []string) []string {
	units := []string{cmp.Or(r.after.unit, r.before.unit)}
	if units[0] == "" {
		units = []string{"", "ms", "s"} // what a setting may hold for a time
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			return slices.ContainsFunc(units, func(unit string) bool {
				return english.SameAmount(value, other, unit) || english.SameAmount(other, value, unit)
			})
		})
	})
}

// judge holds each side of a change against the whole entry, as a fact may only have moved to another sentence.
func (r revision) judge(name string, c Change) (kind Kind, from, to string) {
	old, updated := readFacts(name, []string{c.Old}), readFacts(name, []string{c.New.Text})
	if updated.isRetired && r.after.isRetired && !r.before.isRetired {
		return NewlyRetired, "", ""
	}
	lost, gained := r.missing(r.before.defaults, r.after.defaults), r.missing(r.after.defaults, r.before.defaults)
	if len(lost) > 0 && len(gained) > 0 &&
		(slices.Contains(old.defaults, lost[0]) || slices.Contains(updated.defaults, gained[0])) {
		return NewDefault, lost[0], gained[0]
	}
	lost, gained = r.missing(old.figures, r.after.figures), r.missing(updated.figures, old.figures)
	if len(lost) > 0 && len(gained) > 0 {
		return NewFigure, lost[0], gained[0]
	}
	lost = slices.DeleteFunc(slices.Clone(old.names), func(n string) bool { return names.Has(r.after.text, n) })
	gained = slices.DeleteFunc(slices.Clone(updated.names), func(n string) bool { return names.Has(r.before.text, n) })
	oldWords, newWords := english.Stems(old.text), english.Stems(updated.text)
	const nearlySame = 0.7 // the likeness from which the few words that differ are the point of a change
	leftList := english.HasWord(old.text, listWords) && len(updated.names) > 0 &&
		len(docpage.Without(old.names, updated.names)) == len(lost)
	limits := func(f facts) int { return len(limitCue().FindAllString(f.text, -1)) }
	switch {
	case len(lost) > 0 && len(gained) > 0 && oldWords.Likeness(newWords) >= nearlySame:
		return Replaced, lost[0], gained[0]
	case len(lost) > 0 && (leftList || strings.HasPrefix(old.text, "`"+lost[0]+"`: ")):
		return Dropped, lost[0], ""
	case old.text != "" && updated.text != "" && isReversed(old.text, updated.text):
		return Reversed, "", ""
	case r.changes <= fewChanges && limits(r.before) != limits(r.after) && limits(old) != limits(updated):
		return NewCondition, "", ""
	}
	return Reworded, "", ""
}

// fewChanges tells a correction from a rewrite, which mostly spells out what was always so.
const fewChanges = 2

var (
	listWords = english.NewWordSet("values options accepts one")
	limitCue  = lazy.Regexp(`(?i)\b(?:only (?:when|if|on|in|for|with|from|applies|works|available|supported)|unless|except|` +
		`ignore[sd]|no effect|no longer|not supported|(?:applies|works) only)\b|\bonly(?:\)|\.?(?m:$))`)
	// negating has the words that come and go with a negation.
	negating  = english.Stems("not never no cannot neither t do does doesn don is isn are aren can won will longer a an the")
	opposites = []string{"yes no", "true false", "on off", "enable disable", "enabled disabled", "allow deny", "allow block",
		"before after", "required optional", "include exclude", "minimum maximum", "override overridden"}
)

// isReversed reports whether a sentence says the opposite in the same words.
func isReversed(old, updated string) bool {
	oldWords, newWords := english.Stems(old), english.Stems(updated)
	lost, gained := oldWords.Without(newWords), newWords.Without(oldWords)
	const refusals = english.Negation | english.Ending
	isNegated := len(english.Cues(old, refusals)) != len(english.Cues(updated, refusals))
	isSwapped := slices.ContainsFunc(opposites, func(pair string) bool {
		a, b, _ := strings.Cut(pair, " ")
		return lost[a] && gained[b] || lost[b] && gained[a]
	})
	otherWords := max(len(lost.Without(negating)), len(gained.Without(negating)))
	return isNegated && otherWords <= 1 || isSwapped && otherWords <= 2
}
