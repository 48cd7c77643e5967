package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/base/yamlfile"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

var figureKind = kind{
	required: []string{"text", "value"},
	validate: func(c Claim, at yamlfile.Position) error {
		if strings.Count(c.Text, "{}") != 1 {
			return at.Key("text").Errorf("text needs one {} where the value stands, as in \"up to {} agents\"")
		}
		return nil
	},
	byDocs: func(k *Checker, c Claim) verdict { return k.Docs.search(c, readFigure, wordsGone(c)) },
}

// maxSlot is how many tokens a value may have between the words around it.
const maxSlot = 8

// amountBegun ends in the first part of a range or a fraction, or in a minus sign.
var amountBegun = lazy.Regexp("(?:\\d`? ?(?:[-–/×]|to|and|or) ?|(?:^|[ (`])-)`?$")

type figurePattern struct{ before, after, value english.Tokens }

func readFigure(c Claim, p *docpage.Page) []reading {
	before, after, _ := strings.Cut(c.Text, "{}")
	f := figurePattern{english.Tokenize(before), english.Tokenize(after).WithoutFinalStop(), english.Tokenize(c.Value)}
	if f.after.String() == "." {
		f.after = nil
	}
	anchor := f.before
	if len(f.after) > len(anchor) {
		anchor = f.after
	}
	var found []reading
	for _, b := range p.BlocksWith(" "+anchor.String()+" ", c.Section) {
		sentences := docpage.Sentences(b)
		if !slices.ContainsFunc(sentences, func(s docpage.Sentence) bool { return len(f.slots(s.Text)) > 0 }) {
			sentences = []docpage.Sentence{{Text: b.Text, Line: b.Line}} // the words run over a sentence's or a cell's end
		}
		for _, s := range sentences {
			for _, r := range f.compare(c, s, following(b, s)) {
				if b.Kind == markdown.Code {
					r.weight = inPassing
				}
				found = append(found, r)
			}
		}
	}
	return found
}

func (f figurePattern) compare(c Claim, s docpage.Sentence, next string) []reading {
	text := s.Text
	if !english.Has(c.Text, english.Past|english.Future) {
		text = eachSentence(text, english.Current)
	}
	var found []reading
	for _, slot := range f.slots(text) {
		r := reading{status: reports.Pass, got: reports.Scalar(slot.value), passage: s, weight: inProse, isProse: true}
		r.message = fmt.Sprintf("the docs say %q", strings.Replace(c.Text, "{}", slot.value, 1))
		switch {
		case hasNumber(slot.value) != hasNumber(c.Value) && !english.SameValue(c.Value, slot.value):
			continue
		case !english.States(text+next, slot.start, slot.end):
			r.status, r.weight, r.message = reports.Review, inPassing, notStated
		case len(f.after) == 0 && english.ExtendsAmount(text[slot.end:]):
			r.status, r.message = reports.Review, r.message+", and the amount goes on after that"
		case len(f.before) == 0 && amountBegun().MatchString(text[:slot.start]):
			r.status, r.message = reports.Review, r.message+", and the amount begins before that"
		case !english.SameAmount(c.Value, slot.value, slot.unit):
			r.status, r.message = reports.Fail, r.message+", not "+c.Value
			if !english.CanContradict(c.Value, slot.value, slot.unit) && english.TypeOf(c.Value) == english.Number {
				r.status = reports.Review
			}
		}
		found = append(found, r)
	}
	if len(found) == 0 && text != s.Text && len(f.slots(text)) < len(f.slots(s.Text)) {
		return []reading{{status: reports.Review, message: onlyAnotherTime, passage: s}}
	}
	return found
}

// eachSentence returns the text with each of its sentences changed.
func eachSentence(text string, change func(string) string) string {
	sentences := sentence.Split(text)
	for i, s := range sentences {
		sentences[i] = change(s)
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func hasNumber(text string) bool {
	return strings.ContainsAny(text, "0123456789") || english.TypeOf(text) == english.Number
}

// slot is what stands at {} in one place where a text has the pattern's words.
type slot struct {
	// unit is the one that the pattern's own next word gives, and its words are text[start:end].
	value, unit string
	start, end  int
}

func (f figurePattern) slots(text string) []slot {
	all := english.Tokenize(text)
	unit := ""
	if len(f.after) > 0 {
		unit = english.UnitOf(f.after[0].Text)
	}
	var slots []slot
	for i := range all {
		var value english.Tokens
		switch {
		case len(f.before) == 0 && all[i:].StartsWith(f.after):
			value = f.trailingSlot(all[:i])
		case len(f.before) > 0 && all[i:].StartsWith(f.before):
			value = f.leadingSlot(all[i+len(f.before):])
		}
		if len(value) > 0 {
			last := slices.Index(all, value[len(value)-1]) + len(f.after)
			slots = append(slots, slot{value.In(text), unit, min(all[i].Start, value[0].Start), all[last].End})
		}
	}
	return slots
}

func (f figurePattern) leadingSlot(rest english.Tokens) english.Tokens {
	if len(f.after) > 0 {
		for length := 1; length <= min(maxSlot, len(rest)); length++ {
			// A value does not run on past the end of its clause, and the claim may leave that mark out.
			endsClause := length < len(rest) && strings.Contains(",.;:", rest[length].Text)
			if rest[length:].StartsWith(f.after) || endsClause && rest[length+1:].StartsWith(f.after) {
				return rest[:length]
			}
			if endsClause && !strings.Contains(f.value.String(), " "+rest[length].Text) {
				break
			}
		}
		return nil
	}
	// With nothing after it, the slot is as long as the claimed value, but never ends inside a value.
	_, claimed := english.LeadingQuantity(f.value)
	_, length := english.LeadingQuantity(rest)
	if length > 0 && claimed > 0 {
		return rest[:min(len(rest), length+len(f.value)-claimed)]
	}
	length = min(len(rest), len(f.value))
	for length > 0 && length < len(rest) && continuesValue(rest[length-1], rest[length:]) {
		length++
	}
	return rest[:length]
}

func continuesValue(last english.Token, rest english.Tokens) bool {
	touches := last.End == rest[0].Start
	isJoined := touches && (rest[0].Text == "-" || rest[0].Text == "[" || last.Text == "-")
	return isJoined || english.IsDigitAt(rest[0].Text, 0) && last.Text != ","
}

func (f figurePattern) trailingSlot(lead english.Tokens) english.Tokens {
	_, claimed := english.LeadingQuantity(f.value)
	for start := max(len(lead)-maxSlot, 0); claimed > 0 && start < len(lead); start++ {
		_, length := english.LeadingQuantity(lead[start:])
		if length > 0 && start+length+len(f.value)-claimed == len(lead) {
			return lead[start:]
		}
	}
	return lead[max(len(lead)-cmp.Or(len(f.value), 1), 0):]
}
