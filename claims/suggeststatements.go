package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/article"
	"reverify/internal/docs/docpage"
)

// statements drafts what a sentence says of names and aliases.
func (d *drafter) statements(s article.Line) {
	for _, name := range d.names(s) {
		if stated, dated := s.Dating(name); dated {
			d.add(Claim{Kind: "version", Name: stated.Name, Version: stated.Value}, stated.Excerpt)
		}
		if stated, given := s.Setting(name); given {
			d.add(Claim{Kind: "values", Name: stated.Name, Values: []string{stated.Value}}, stated.Excerpt)
		}
		if stated, given := s.Default(name); given {
			d.add(Claim{Kind: "default", Name: stated.Name, Value: stated.Value}, stated.Excerpt)
		}
	}
	for _, stated := range s.AliasFacts(d.models) {
		d.add(Claim{Kind: "observed", Fact: stated.Name, Value: stated.Value}, stated.Excerpt)
	}
}

// lists drafts what a sentence enumerates or ranks.
func (d *drafter) lists(s article.Line) {
	for _, name := range d.names(s) {
		if list, given := s.Choices(name); given {
			d.add(Claim{Kind: "values", Name: list.Name, Values: list.Items}, list.Excerpt)
		}
	}
	if list, given := s.Inputs(func(name string) bool { return d.documented.tools[name] != nil }); given {
		d.add(Claim{Kind: "observed", Fact: "tool." + list.Name + ".inputs", Values: list.Items, Complete: list.IsComplete},
			list.Excerpt)
	}
	if list, given := s.Aliases(); given {
		d.add(Claim{Kind: "observed", Fact: "aliases", Values: list.Items}, list.Excerpt)
	}
	if items, words := s.ModelOrder(); items != nil {
		d.add(Claim{Kind: "observed", Fact: "subagent.model-order", Items: items}, words)
	}
	if items, words := s.Chain(); items != nil {
		d.add(Claim{Kind: "order", Items: items}, words)
	}
	if items, words := s.Precedence(); items != nil {
		if c := (Claim{Kind: "order", Items: items}); d.isRankedInOwnEntry(c) {
			d.add(c, words)
		}
	}
}

// isRankedInOwnEntry reports whether the docs rank two things, either way round, on a page that has the entry of one.
// Elsewhere they may rank the same two for some other purpose.
func (d *drafter) isRankedInOwnEntry(c Claim) bool {
	page := d.docs.pages[d.pageOf(c)]
	return page != nil && slices.ContainsFunc(c.Items, func(item string) bool { return len(page.Entries(item, "")) > 0 })
}

// change drafts "from 2.1.9, X does Y" in the words of the one sentence of the docs that dates the same things so.
func (d *drafter) change(s article.Line) {
	stated, isDated := s.Change()
	if !isDated {
		return
	}
	var drafts []Claim
	topics := article.Topics(stated.Name)
	for _, p := range d.docs.sorted {
		if !p.MayHold(docpage.Squash(stated.Value)) {
			continue
		}
		for _, b := range p.Blocks() {
			for _, words := range docpage.ChangesIn(b, stated.Value) {
				if topics.Shared(article.Topics(words)) >= 3 {
					draft := Claim{Kind: "version", Name: markdown.Plain(words), Version: stated.Value, Page: p.Slug}
					drafts = append(drafts, draft)
				}
			}
		}
	}
	if len(drafts) == 1 && strings.Contains(drafts[0].Name, " ") {
		d.add(drafts[0], stated.Excerpt)
	}
}

// quotes drafts a quotation or a section's title that the docs have, or that the article says they have.
func (d *drafter) quotes(l article.Line) {
	for _, p := range d.pagesCited(l) {
		for _, title := range l.Sections(p.Slug) {
			d.add(Claim{Kind: "quote", Text: title, Page: p.Slug}, firstWords(title))
		}
	}
	marked := l.Quotations()
	for i, text := range slices.Concat(marked, l.BareQuotations()) {
		c := Claim{Kind: "quote", Text: text}
		c.Page = d.pageOf(c)
		switch {
		case d.has.quote(text):
		case c.Page != "" || i < len(marked) && l.CreditsDocs(text):
			d.add(c, firstWords(text))
		case i < len(marked):
			d.leave(l, "quote, perhaps from another source", firstWords(text))
		}
	}
}
