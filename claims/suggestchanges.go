package claims

import (
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/article"
	"reverify/internal/docs/docpage"
)

// change drafts "from 2.1.9, X does Y" in the words of the one sentence of the docs that dates the same things so.
func (d *drafter) change(s article.Line) bool {
	stated, isDated := s.Change()
	if !isDated {
		return false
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
	if len(drafts) != 1 || !strings.Contains(drafts[0].Name, " ") {
		return false
	}
	d.add(drafts[0], stated.Excerpt)
	return true
}
