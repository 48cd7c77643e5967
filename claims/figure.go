package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/reports"
)

// maxSlot is how many tokens a value may have between the words around it.
const maxSlot = 8

func judgeFigure(c Claim, p *page) []finding {
	before, after, _ := strings.Cut(c.Text, "{}")
	pattern := figurePattern{tokenize(before), tokenize(after).withoutFinalStop(), tokenize(c.Value)}
	if pattern.after.String() == "." {
		pattern.after = nil
	}
	anchor := pattern.before
	if len(pattern.after) > len(anchor) {
		anchor = pattern.after
	}
	var found []finding
	for _, i := range p.folded().blocksWith(" " + anchor.String() + " ") {
		b := p.blocks()[i]
		if !inSection(b, c.Section) {
			continue
		}
		sentences := sentencesOf(b)
		if !slices.ContainsFunc(sentences, func(s sentence) bool { return len(pattern.slots(s.text)) > 0 }) {
			sentences = []sentence{{b.Text, b.Line}} // the words run over a sentence's or a cell's end
		}
		for _, s := range sentences {
			found = append(found, pattern.judge(c, s, b.Kind == markdown.Code)...)
		}
	}
	return found
}

type figurePattern struct{ before, after, value tokens }

func (f figurePattern) judge(c Claim, s sentence, isCode bool) []finding {
	var now []string
	for _, part := range splitSentences(s.text) {
		if !isHistory(c.Text) {
			part = present(part)
		}
		now = append(now, part)
	}
	var found []finding
	for _, slot := range f.slots(strings.Join(now, " ")) {
		result := finding{status: reports.Pass, got: reports.Scalar(slot), passage: s, weight: inProse}
		result.message = fmt.Sprintf("the docs say %q", strings.Replace(c.Text, "{}", slot, 1))
		if !sameValue(c.Value, slot) {
			result.status, result.message = reports.Fail, result.message+", not "+c.Value
		}
		if isCode {
			result.weight = aside
		}
		if result.status == reports.Pass || hasNumber(slot) == hasNumber(c.Value) {
			found = append(found, result)
		}
	}
	if len(found) == 0 && isHistory(s.text) && len(f.slots(s.text)) > 0 {
		found = append(found, finding{status: reports.Review, message: "the words are now only in a remark about the past", passage: s})
	}
	return found
}

func hasNumber(text string) bool {
	return strings.ContainsAny(text, "0123456789") || typeOf(text) == numberType
}

// slots returns what stands at {} in each place where text has the pattern's words.
func (f figurePattern) slots(text string) []string {
	all := tokenize(text)
	var slots []string
	for i := range all {
		var slot tokens
		switch {
		case len(f.before) == 0 && all[i:].startsWith(f.after):
			slot = f.trailingSlot(all[:i])
		case len(f.before) > 0 && all[i:].startsWith(f.before):
			slot = f.leadingSlot(all[i+len(f.before):])
		}
		if len(slot) > 0 {
			slots = append(slots, slot.in(text))
		}
	}
	return slots
}

func (f figurePattern) leadingSlot(rest tokens) tokens {
	if len(f.after) > 0 {
		for length := 1; length <= min(maxSlot, len(rest)); length++ {
			// A value does not run on past the end of its clause, and the claim may leave that mark out.
			endsClause := length < len(rest) && strings.Contains(",.;:", rest[length].text)
			if rest[length:].startsWith(f.after) || endsClause && rest[length+1:].startsWith(f.after) {
				return rest[:length]
			}
			if endsClause && !slices.ContainsFunc(f.value, func(t token) bool { return t.text == rest[length].text }) {
				break
			}
		}
		return nil
	}
	// With nothing after it, the slot is as long as the claimed value, but never ends inside a value.
	_, claimed := leadingQuantity(f.value)
	_, length := leadingQuantity(rest)
	if length > 0 && claimed > 0 {
		return rest[:min(len(rest), length+len(f.value)-claimed)]
	}
	if len(rest) > 0 && rest[0].text == "the" && !rest.startsWith(f.value) {
		rest = rest[1:]
	}
	length = min(len(rest), len(f.value))
	for length > 0 && length < len(rest) && continuesValue(rest[length-1], rest[length:]) {
		length++
	}
	return rest[:length]
}

func continuesValue(last token, rest tokens) bool {
	touches := last.end == rest[0].start
	return isDigitAt(rest[0].text, 0) && last.text != "," || touches && (rest[0].text == "-" || rest[0].text == "[" || last.text == "-")
}

func (f figurePattern) trailingSlot(lead tokens) tokens {
	_, claimed := leadingQuantity(f.value)
	for start := max(len(lead)-maxSlot, 0); claimed > 0 && start < len(lead); start++ {
		if _, length := leadingQuantity(lead[start:]); length > 0 && start+length+len(f.value)-claimed == len(lead) {
			return lead[start:]
		}
	}
	return lead[max(len(lead)-cmp.Or(len(f.value), 1), 0):]
}
