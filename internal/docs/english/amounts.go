package english

import (
	"slices"

	"reverify/internal/names"
)

// QuantityIn returns the quantity that a value starts with, or the zero one.
func QuantityIn(value string) Quantity {
	q, _ := LeadingQuantity(Tokenize(value))
	return q
}

// HasUnit reports whether value starts with a quantity that has one.
func HasUnit(value string) bool { return QuantityIn(value).Unit != "" }

// withUnit gives a bare number the unit.
func withUnit(value, unit string) string {
	words := Tokenize(value)
	if q, length := LeadingQuantity(words); unit != "" && length > 0 && length == len(words) && q.Unit == "" {
		return value + " " + unit
	}
	return value
}

// SameAmount is SameValue for a name whose bare numbers have that unit. If the unit is not known, a claim may leave
// out the one that the docs give, but not add one.
func SameAmount(claimed, found, unit string) bool {
	claimed, found = withUnit(claimed, unit), withUnit(found, unit)
	addsUnit := HasUnit(claimed) && QuantityIn(claimed).Unit != "m" && !HasUnit(found) // 1M may be a million
	return !addsUnit && SameValue(claimed, found)
}

// CanContradict reports whether two values that differ are of one sort, and not just about different things.
func CanContradict(claimed, found, unit string) bool {
	a, b := QuantityIn(withUnit(claimed, unit)), QuantityIn(withUnit(found, unit))
	areComparable := a.Unit == "" || a.Unit == b.Unit || IsDuration(a.Unit) && IsDuration(b.Unit)
	return TypeOf(claimed) == TypeOf(found) && areComparable
}

// HasSwitch reports whether text says "on by default" or the like, in the sense of value.
func HasSwitch(text, value string) bool {
	words, state := Tokenize(text), switchWords[Tokenize(value).String()]
	return state != "" && slices.ContainsFunc(words, func(word Token) bool {
		return switchWords[word.Text] == state && Tokenize(text[word.End:]).StartsWith(Tokenize("by default"))
	})
}

// Amounts returns the quantities of a text. The number of a model is none, and nor is a bare "one".
func Amounts(text string) []Tokens {
	var all []Tokens
	words, models := Tokenize(text), names.UsualFamilies().Models(text)
	for i := 0; i < len(words); i++ {
		_, length := LeadingQuantity(words[i:])
		isOfModel := func(m names.Mention) bool { return m.Start <= words[i].Start && words[i].Start < m.End }
		if length == 0 || slices.Contains(fillers, words[i].Text) || length == 1 && words[i].Text == "one" {
			continue
		}
		if !slices.ContainsFunc(models, isOfModel) {
			all = append(all, words[i:i+length])
		}
		i += length - 1
	}
	return all
}

// HasAmount reports whether text has a figure outside its code, other than a version.
func HasAmount(text string) bool {
	return slices.ContainsFunc(Grammar(text), func(word Token) bool { return IsDigitAt(word.Text, 0) })
}

var arithmetic = NewWordSet("and to - plus minus times multiplied divided x × +")

// ExtendsAmount reports whether the words after an amount make it part of a sum, a product or a range.
func ExtendsAmount(after string) bool {
	words := Tokenize(after)
	if len(words) == 0 || !arithmetic[words[0].Text] {
		return false
	}
	_, length := LeadingQuantity(words[1:])
	return length > 0 || !slices.Contains([]string{"and", "to", "-"}, words[0].Text)
}
