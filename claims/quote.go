package claims

import (
	"fmt"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

var quoteKind = kind{
	required: []string{"text"},
	byDocs:   func(k *Checker, c Claim) verdict { return k.Docs.search(c, readQuote, wordsGone(c)) },
}

const (
	onlyAnotherTime = "the words are now only in a remark about the past or the future"
	notStated       = "the words are there, in a sentence that may deny them or take them back"
)

func wordsGone(c Claim) string { return fmt.Sprintf("the docs no longer have the words %q", c.Text) }

func readQuote(c Claim, p *docpage.Page) []reading {
	quoted := c.Text
	if strings.Contains(quoted, "](") {
		if blocks, _ := markdown.Parse(quoted); len(blocks) == 1 {
			quoted = blocks[0].Text
		}
	}
	words := english.Fold(quoted)
	var found []reading
	for _, b := range p.BlocksWith(words, c.Section) {
		r := reading{status: reports.Pass, message: "the words are there", weight: inProse, isProse: true}
		r.passage = shortestHolding(b, words)
		if !english.Has(quoted, english.Past|english.Future) && isOfAnotherTime(r.passage.Text, words) {
			r.status, r.message, r.weight = reports.Review, onlyAnotherTime, inPassing
		} else if b.Kind != markdown.Code && !english.Occurs(r.passage.Text+following(b, r.passage), quoted, english.States) {
			r.status, r.message, r.weight = reports.Review, notStated, inPassing
		}
		found = append(found, r)
	}
	return found
}

// isOfAnotherTime is true when a cue such as "Before v2.1.9" governs the words in their sentence.
func isOfAnotherTime(text, words string) bool {
	return len(sentence.Split(text)) == 1 && strings.Contains(english.Fold(text), words) &&
		!strings.Contains(english.Fold(english.Current(text)), words)
}

// following returns the rest of a block after one of its sentences.
func following(b markdown.Block, s docpage.Sentence) string {
	_, rest, _ := strings.Cut(b.Text, s.Text)
	return rest
}

// shortestHolding pins the least text that has the words, so that edits nearby raise no alarm.
func shortestHolding(b markdown.Block, words string) docpage.Sentence {
	sentences := docpage.Sentences(b)
	folds := make([]string, len(sentences))
	for i, s := range sentences {
		folds[i] = " " + english.Tokenize(s.Text).String()
	}
	start := strings.Index(strings.Join(folds, "")+" ", words)
	if start < 0 {
		return docpage.Sentence{Text: b.Text, Line: b.Line}
	}
	var held []string
	at := 0
	for i, s := range sentences {
		if at+len(folds[i]) > start && at < start+len(words)-1 {
			held = append(held, s.Text)
		}
		at += len(folds[i])
	}
	return docpage.Sentence{Text: strings.Join(held, " "), Line: b.Line}
}
