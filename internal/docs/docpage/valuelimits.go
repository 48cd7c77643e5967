package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// namesOneThing reports whether a description is of the name's value. A plural may be of any values: "Blocked metals".
func namesOneThing(description string) bool {
	head, _ := english.Head(description)
	isClause := strings.Contains(head, " the ") || strings.Contains(head, " ") && strings.HasSuffix(firstWord(head), "s")
	isPlural := !isClause && strings.HasSuffix(head, "s") && !scan.HasSuffix(head, "ss", "us")
	return !isPlural && !english.Has(description, refusals|english.Example)
}

// limitsValue reports whether the words after a member of a list may set it apart from the others. Words that every
// member has only say what each does.
func limitsValue(after string, list []english.Part) bool {
	after = strings.TrimSuffix(strings.TrimSuffix(after, ","), " only")
	remark := strings.Trim(after, " ()")
	if after == "" || strings.Contains(remark, "default") && english.IsPlain(remark) || requirement().MatchString(after) {
		return false
	}
	if english.Has(after, english.Ending) || english.TellsOfChange(after) && after[1] == '(' {
		return true
	}
	glossed := 0
	for _, part := range list {
		if _, words, isValue := leadingSpan(part.Text); isValue && words != "" {
			glossed++
		}
	}
	isPurpose := slices.Contains([]string{"to", "for", "so", "as"}, firstWord(after[1:]))
	return !isPurpose && (glossed < 2 || after[1] == '(' && english.Has(after, english.Negation))
}

// withdraw takes back the values that a later clause refuses outright, or says have changed.
func (r *valueReader) withdraw(clause string) {
	before := english.Before(clause, refusals)
	isRefused := before != clause && english.HasWord(clause, useWords) && !isNarrowed(clause[len(before):])
	isChanged := english.Has(clause, english.Ending) || english.TellsOfChange(clause) && !requirement().MatchString(clause)
	subject, _ := english.Head(before)
	var withdrawn []string
	switch {
	case english.Has(clause, english.Condition):
	case isRefused:
		withdrawn = spansIn(clause)
	case isChanged && english.HasWord(subject, backPointers):
		withdrawn = r.Allowed
	case isChanged:
		withdrawn = spansIn(subject)
	}
	if kept := Without(r.Allowed, withdrawn); len(kept) < len(r.Allowed) {
		r.Allowed, r.Mentioned, r.isOpen = kept, append(r.Mentioned, withdrawn...), true
	}
}

var backPointers = english.NewWordSet("former latter first second last both these")
