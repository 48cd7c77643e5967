package claims

import (
	"path"
	"slices"
	"strings"

	"reverify/internal/docs/article"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/reports"
)

// covered is what a registry already has or ignores.
type covered struct {
	names  map[string]bool
	keys   map[string]bool
	quotes []string
	ignore []string
}

// key is the same for two claims about one thing, whatever they say of it.
func (c Claim) key() string {
	return c.Kind + " " + c.Name + c.Fact + c.Text + strings.Join(slices.Sorted(slices.Values(c.Items)), " ")
}

func (r Registry) covered() covered {
	has := covered{names: map[string]bool{}, keys: map[string]bool{}, ignore: r.Ignore}
	for _, c := range r.Claims {
		has.keys[c.key()] = true
		for _, name := range slices.Concat([]string{c.Name, names.LastPart(c.Name), c.Row}, c.Items, c.Values) {
			has.names[name] = true
		}
		if c.Kind == "quote" {
			has.quotes = append(has.quotes, english.Fold(c.Text))
		}
	}
	return has
}

func (has covered) ignores(text string) bool {
	return slices.ContainsFunc(has.ignore, func(pattern string) bool {
		matches, _ := path.Match(pattern, text)
		return matches || pattern == text
	})
}

// quote accepts a claim that pins part of the quotation.
func (has covered) quote(text string) bool {
	words := english.Fold(text)
	return slices.ContainsFunc(has.quotes, func(pinned string) bool {
		return strings.Contains(words, pinned) || strings.Contains(pinned, words)
	})
}

// Coverage lists the names and quotations of an article that have no claim, so that a clean run does not overstate.
func (r Registry) Coverage(text Page) reports.Coverage {
	has := r.covered()
	isCovered := map[string]bool{}
	for _, line := range article.Lines(text.Text) {
		for _, s := range line.Words() {
			if !s.IsName || line.Fenced {
				continue
			}
			isCovered[s.Name] = has.names[s.Name]
			if dating, dated := line.Dating(s); dated && !has.ignores(s.Name) {
				isCovered[s.Name+" "+dating.Value] = has.keys[Claim{Kind: "version", Name: s.Name}.key()]
			}
		}
		for _, quote := range line.Quotations() {
			isCovered[quote] = has.quote(quote)
		}
	}
	coverage := reports.Coverage{Article: text.Slug, Unregistered: []string{}}
	for mention, registered := range isCovered {
		if has.ignores(mention) {
			continue
		}
		coverage.Mentions++
		if !registered {
			coverage.Unregistered = append(coverage.Unregistered, mention)
		}
	}
	slices.Sort(coverage.Unregistered)
	return coverage
}
