package claims

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/markdown"
	"reverify/reports"
)

// missing reports a claim that no passage bears on. What is similar is a suggestion, never a confirmation.
func missing(c Claim, own *page) verdict {
	v := verdict{status: reports.Review, next: "find what the docs say now, then correct the article and the claim"}
	switch c.Kind {
	case "quote", "figure":
		v.message = fmt.Sprintf("the docs no longer have the words %q", c.Text)
	case "order":
		v.message = "no list, table or sentence ranks " + strings.Join(c.Items, ", ")
	case "cell":
		v.message = fmt.Sprintf("no table has the row %q and the column %q", c.Row, c.Column)
	default:
		v.message = fmt.Sprintf("`%s` is not in the docs", c.Name)
		v.next = "if it is gone, correct the article and the claim; if it is newer than the docs, give the claim a since"
	}
	if own == nil {
		return v
	}
	if c.Name != "" {
		if e, found := own.likelyName(c.Name); found {
			v.message += fmt.Sprintf("; the likely new name is `%s`", e.name)
			v.evidence = append(v.evidence, finding{passage: e.passage(), page: own}.evidence())
		}
	} else if s, found := own.nearestSentence(strings.Join(append([]string{c.Text, c.Row, c.Column}, c.Items...), " ")); found {
		v.message += "; the nearest sentence is shown"
		v.evidence, v.passage = append(v.evidence, finding{passage: s, page: own}.evidence()), s.text
	}
	return v
}

func (p *page) likelyName(name string) (entry, bool) {
	// Nearly every variable has this prefix, so it says nothing about likeness.
	stem := func(name string) string { return strings.ToLower(strings.TrimPrefix(name, "CLAUDE_CODE_")) }
	best, least := "", len(stem(name))/3+1
	for _, other := range slices.Sorted(maps.Keys(p.entries())) {
		if gap := len(other) - len(name); other == name || strings.Contains(other, " ") || max(gap, -gap) > least+len("CLAUDE_CODE_") {
			continue
		}
		if distance := levenshtein.ComputeDistance(stem(name), stem(other)); distance < least {
			best, least = other, distance
		}
	}
	if best == "" {
		return entry{}, false
	}
	return p.entries()[best][0], true
}

func (p *page) nearestSentence(text string) (sentence, bool) {
	wanted := keyWords(text)
	var best sentence
	bestScore := 0.0
	for i, b := range p.blocks() {
		if b.Kind == markdown.Code || 2*countShared(p.folded().block(i), wanted) < len(wanted) {
			continue
		}
		for _, s := range sentencesOf(b) {
			shared := countShared(fold(s.text), wanted)
			if score := float64(shared) - float64(len(s.text))/1000; 2*shared >= len(wanted) && score > bestScore {
				best, bestScore = s, score
			}
		}
	}
	return best, bestScore > 0
}

func keyWords(text string) []string {
	var words []string
	for _, t := range tokenize(text) {
		if word := " " + t.text + " "; len(t.text) > 2 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func countShared(folded string, words []string) int {
	count := 0
	for _, word := range words {
		if strings.Contains(folded, word) {
			count++
		}
	}
	return count
}
