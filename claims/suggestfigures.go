package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/article"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

// pagesCited returns those that the lines link to, or name as in "goal 文档" and "the goal docs".
func (d *drafter) pagesCited(lines ...article.Line) []*docpage.Page {
	return slices.DeleteFunc(slices.Clone(d.docs.sorted), func(p *docpage.Page) bool {
		return !slices.ContainsFunc(lines, func(l article.Line) bool {
			return len(l.Citations(p.Slug)) > 0 ||
				slices.ContainsFunc(l.Links, func(link string) bool { return d.docs.Slug(link) == p.Slug })
		})
	})
}

// figures drafts the amounts of a sentence against the pages that its line cites, else those that the article does.
func (d *drafter) figures(s, line article.Line) {
	figures := s.Figures()
	if len(figures) == 0 {
		return
	}
	topics, cited := article.Topics(s.Text), d.pagesCited(line)
	for _, p := range d.docs.sorted {
		if topics[english.Stem(docpage.Squash(p.Slug))] { // a sentence on subagents has their page in mind
			cited = append(cited, p)
		}
	}
	for _, f := range figures {
		var best candidate
		for _, p := range slices.Concat(cited, d.cited) {
			for _, c := range d.amountsOn(p) {
				c.score = c.fit(f, topics, slices.Contains(cited, p))
				if c.score > best.score {
					best = c
				}
			}
		}
		if text := best.pattern(); text != "" {
			d.add(Claim{Kind: "figure", Text: text, Value: f.Value, Page: best.page.Slug}, f.Excerpt)
		}
	}
}

// candidate is an amount in a sentence of the docs.
type candidate struct {
	page     *docpage.Page
	sentence string
	amount   english.Tokens
	topics   english.WordSet
	score    int
}

func (d *drafter) amountsOn(p *docpage.Page) []candidate {
	if all, known := d.amounts[p]; known {
		return all
	}
	var all []candidate
	for _, b := range p.Blocks() {
		if b.Kind == markdown.Code || b.Kind == markdown.Heading {
			continue
		}
		label := strings.Join(b.Cells[:min(len(b.Cells), 1)], "") // a cell is about its row's first
		for _, s := range docpage.Sentences(b) {
			text := english.Asserted(s.Text)
			for _, amount := range english.Amounts(text) {
				all = append(all, candidate{page: p, sentence: text, amount: amount, topics: article.Topics(label + " " + text)})
			}
		}
	}
	d.amounts[p] = all
	return all
}

func (c candidate) value() string  { return c.amount.In(c.sentence) }
func (c candidate) before() string { return c.sentence[:c.amount[0].Start] }
func (c candidate) after() string  { return c.sentence[c.amount[len(c.amount)-1].End:] }

// fit scores how surely the docs give the article's figure here; 0 is not at all. The words decide more than the
// number, so that a wrong figure is drafted too, and fails.
func (c candidate) fit(f article.Figure, topics english.WordSet, isCited bool) int {
	counted := english.Tokenize(c.after())
	counted = counted[:min(2, len(counted))]
	isSameNoun := slices.ContainsFunc(counted, func(t english.Token) bool { return english.Stem(t.Text) == f.Noun })
	if english.HasUnit(f.Value) != english.HasUnit(c.value()) || f.Noun != "" && !isSameNoun {
		return 0
	}
	shared := topics.Without(english.NewWordSet(f.Noun)).Shared(c.topics)
	// Each sign that it is the same figure spares one shared word.
	signs := 0
	countsSame := isSameNoun && f.Noun != "time" // anything can happen three times
	isSameUnit := english.HasUnit(f.Value) && english.QuantityIn(f.Value).Unit == english.QuantityIn(c.value()).Unit
	isSameValue := english.SameValue(f.Value, c.value())
	for _, sign := range []bool{isCited, isCited && f.IsLimit, countsSame} {
		if sign {
			signs++
		}
	}
	areLimits := f.IsLimit && article.SetsLimit(c.before())
	switch {
	case isSameValue && shared+signs >= 3 && (f.IsLimit || f.Noun == "" || shared >= 2):
		return shared + signs + 4
	case isCited && areLimits && (countsSame || isSameUnit && shared >= 2) && shared+signs >= 4:
		return shared + signs
	}
	return 0
}

// pattern returns the fewest words around the amount that no other amount on the page has, or nothing.
func (c candidate) pattern() string {
	if c.score == 0 {
		return ""
	}
	before := strings.Fields(markdown.Plain(c.before()))
	after := strings.Fields(markdown.Plain(c.after()))
	for i, word := range slices.Backward(before) {
		if endsPattern(word) {
			before = before[i+1:]
			break
		}
	}
	if i := slices.IndexFunc(after, endsPattern); i >= 0 {
		last := strings.TrimRight(after[i], ",.;:)")
		after = after[:i]
		if last != "" && !endsPattern(last) {
			after = append(after, last)
		}
	}
	for reach := 3; reach <= 6; reach++ {
		text := strings.TrimSpace(strings.Join(slices.Concat(
			before[max(len(before)-reach, 0):], []string{"{}"}, after[:min(len(after), reach-1)]), " "))
		found := heaviest(readFigure(Claim{Text: text, Value: c.value()}, c.page))
		disagrees := slices.ContainsFunc(found, func(r reading) bool { return r.status != reports.Pass })
		if strings.Count(text, " ") >= 2 && len(found) > 0 && !disagrees {
			return text
		}
	}
	return ""
}

// endsPattern is true of another amount or the end of a clause, which would tie a claim to what it is not about.
func endsPattern(word string) bool {
	return strings.ContainsAny(word, ",;:()0123456789") || strings.HasSuffix(word, ".")
}
