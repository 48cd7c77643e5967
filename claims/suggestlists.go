package claims

import (
	"slices"

	"reverify/internal/docs/article"
)

// lists drafts what a sentence enumerates or ranks, and reports whether it does.
func (d *drafter) lists(s article.Line) (found bool) {
	add := func(c Claim, excerpt string) {
		d.add(c, excerpt)
		found = true
	}
	for _, name := range d.names(s) {
		if list, given := s.Choices(name); given {
			add(Claim{Kind: "values", Name: list.Name, Values: list.Items}, list.Excerpt)
		}
	}
	if list, given := s.Inputs(func(name string) bool { return d.documented.tools[name] != nil }); given {
		add(Claim{Kind: "observed", Fact: "tool." + list.Name + ".inputs", Values: list.Items, Complete: list.IsComplete},
			list.Excerpt)
	}
	if list, given := s.Aliases(); given {
		add(Claim{Kind: "observed", Fact: "aliases", Values: list.Items}, list.Excerpt)
	}
	if items, words := s.ModelOrder(); items != nil {
		add(Claim{Kind: "observed", Fact: "subagent.model-order", Items: items}, words)
	}
	if items, words := s.Chain(); items != nil {
		add(Claim{Kind: "order", Items: items}, words)
	}
	if items, words := s.Precedence(); items != nil {
		if c := (Claim{Kind: "order", Items: items}); d.isRankedInOwnEntry(c) {
			add(c, words)
		}
	}
	return found
}

// isRankedInOwnEntry reports whether the docs rank two things, either way round, on a page that has the entry of one.
// Elsewhere they may rank the same two for some other purpose.
func (d *drafter) isRankedInOwnEntry(c Claim) bool {
	page := d.docs.pages[d.pageOf(c)]
	return page != nil && slices.ContainsFunc(c.Items, func(item string) bool { return len(page.Entries(item, "")) > 0 })
}
