package docpage

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

var (
	// harmlessTail is all that may follow a value: that it is for the unset name or for everyone, or a bound.
	harmlessTail = lazy.Regexp(`(?i)^(?: ` + whenUnset + `| for all \w+|, (?:max(?:imum)?|min(?:imum)?|ceiling|` +
		`capped at|clamped to|range)\b[^,;]*)*$`)
	joinsAnother = lazy.Regexp(`(?i)^[:;.]? (?:to|and|or|plus|also) `)
	// glossOpenings start words on what a value does, or why it was chosen.
	glossOpenings = []string{", so ", " so ", " because ", ", because ", ", which ", ", meaning ", " to ", ": ", ". ", "; "}
	// boundWords show that another value in an entry is a choice or a bound, and no second default.
	boundWords = english.NewWordSet(`set max maximum min minimum cap caps capped clamp clamps clamped ceiling floor range
		least most above below between`)
)

// Qualifies reports whether the words after a value may limit or alter it. Any do that are not of a known form.
func Qualifies(value, rest string) bool {
	rest = strings.TrimSuffix(rest, ".")
	if harmlessTail().MatchString(rest) {
		return false
	}
	for _, opening := range glossOpenings {
		gloss, found := strings.CutPrefix(rest, opening)
		if !found {
			continue
		}
		// A consequence or a reason may have any condition of its own.
		isOwnThought := scan.Contains(opening, "so", "because")
		isPlain := isOwnThought || english.IsPlain(gloss) && !english.OpensWithCondition(gloss)
		return !isPlain || english.TellsOfChange(gloss) || givesAnother(value, gloss)
	}
	return true
}

// QualifiesCell is Qualifies for a cell, where an amount may go on to say what it counts, and brackets hold a gloss.
func QualifiesCell(value, rest string) bool {
	words, after := english.Cut(rest, ", ", ". ", "; ", " (")
	if english.HasAmount(value) && !english.ExtendsAmount(rest) && isCounted(strings.TrimSuffix(words, " at a time")) {
		rest = after
	}
	if gloss, found := strings.CutPrefix(rest, " ("); found {
		rest = ": " + strings.Replace(gloss, ")", "", 1)
	}
	// In a cell, "to" spans a range, and "and" or "or" adds to the value.
	return Qualifies(value, rest) || joinsAnother().MatchString(rest)
}

// isCounted reports whether the words after an amount are a plain noun phrase: "concurrent agents".
func isCounted(words string) bool {
	_, rest := english.Head("amount" + words)
	return rest == "" && words == strings.ToLower(words) && english.IsPlain(words) && !english.HasAmount(words) &&
		!english.OpensWithCondition(words) && !scan.Contains(words, " or ", " and ")
}

// givesAnother reports whether text has another value of the same sort.
func givesAnother(value, text string) bool {
	return slices.ContainsFunc(ValuesIn(text), func(other string) bool {
		isShare := strings.HasSuffix(other, "%") && !strings.HasSuffix(value, "%")
		isAlike := english.TypeOf(other) == english.TypeOf(value) && english.TypeOf(value) != english.Words
		return isAlike && !isShare && !english.SameValue(value, other)
	})
}

// hasRival reports whether a clause after the one that gives a default may give another: "On Windows it is 40".
// The default is in the first of the sentences.
func hasRival(d Default, sentences []ownSentence) bool {
	text := english.Asserted(sentences[0].words)
	clauses := english.Clauses(text)
	own := slices.IndexFunc(clauses, func(clause string) bool { return strings.Contains(strings.ToLower(clause), "default") })
	clauses = clauses[max(own, 0)+1:]
	if len(sentences) > 1 && !sentences[1].opens {
		clauses = append(clauses, english.Clauses(english.Asserted(sentences[1].words))[0])
	}
	return slices.ContainsFunc(clauses, func(clause string) bool { return isRival(d, clause) })
}

// isRival reads a clause that follows a default. One that opens with a value offers a choice.
func isRival(d Default, clause string) bool {
	const longest = 12 // words, beyond which a clause has a subject of its own
	if len(d.Spellings) == 0 || len(english.Grammar(clause)) > longest || english.HasWord(clause, boundWords) {
		return false
	}
	first := firstWord(clause)
	if strings.HasPrefix(clause, "`") && !isNarrowed(clause) {
		return false
	}
	isElsewhere := english.OpensWithCondition(clause) && !english.Has(clause, english.Condition) ||
		english.TypeOf(first) == english.Switch && english.OpensWithCondition(clause[len(first):])
	spans := append([]string{""}, spansIn(clause)...)
	endsInWord := strings.HasSuffix(clause, "`") && english.IsEveryday(spans[len(spans)-1])
	return isElsewhere || givesAnother(d.Spellings[0], clause) || endsInWord && english.TypeOf(d.Spellings[0]) == english.Words
}
