// Package manual is the docs' side: the entry or section behind each name that a setup can use.
package manual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/markdown"
	"reverify/internal/setup"
)

// The keys of front matter. Agents and skills share some names, with other meanings.
const (
	AgentField setup.Role = "agent field"
	SkillField setup.Role = "skill field"
)

// homes has the pages that list the names of each role, the reference first.
var homes = map[setup.Role][]string{
	setup.Variable:  {"env-vars", "hooks"},
	setup.Key:       {"settings-reference", "settings"},
	setup.Flag:      {"cli-reference"},
	setup.Command:   {"commands"},
	setup.Tool:      {"tools-reference"},
	setup.Model:     {"model-config"},
	setup.HookEvent: {"hooks"},
	setup.HookField: {"hooks"},
	AgentField:      {"sub-agents"},
	SkillField:      {"skills"},
}

// PagesFor returns those of the listed pages that define the names of a role.
// In docs that are laid out in another way, any page may.
func PagesFor(role setup.Role, listed []string) []string {
	usual, isDocumented := homes[role]
	usual = slices.DeleteFunc(slices.Clone(usual), func(slug string) bool { return !slices.Contains(listed, slug) })
	if len(usual) > 0 || !isDocumented {
		return usual
	}
	return slices.DeleteFunc(slices.Clone(listed), IsHistory)
}

// IsHistory reports whether a page tells what happened, and not how things are.
func IsHistory(slug string) bool {
	return strings.EqualFold(slug, "changelog") || slug == "whats-new" || strings.HasPrefix(slug, "whats-new/")
}

// Page is a page of the docs, or the reason why it was not read.
type Page struct {
	Slug, URL, Text string
	Err             error
}

// Index finds names in the pages that it was given. It parses a page only if that has the name, and only once.
// The zero Index knows nothing. It is safe for concurrent use.
type Index struct {
	listed []string
	pages  map[string]*page
}

type page struct {
	Page
	parsed func() (outline, error)
}

// New returns an index of pages, which are some of those that the docs list.
func New(listed []string, pages []Page) Index { return Index{listed: listed}.With(pages) }

// With returns an index that also has the pages.
func (x Index) With(pages []Page) Index {
	wider := Index{listed: x.listed, pages: map[string]*page{}}
	for _, p := range pages {
		wider.pages[p.Slug] = &page{p, sync.OnceValues(func() (outline, error) {
			blocks, err := markdown.Parse(p.Text)
			return outlineOf(blocks), err
		})}
	}
	for slug, p := range x.pages {
		wider.pages[slug] = p
	}
	return wider
}

// Pages returns the pages that define the names of a role.
func (x Index) Pages(role setup.Role) []string { return PagesFor(role, x.listed) }

// Entry returns what the role's own pages say of a name, which is spelled as a setup.Use spells it.
// If there is none, ask Unread before calling the name undocumented.
func (x Index) Entry(name string, role setup.Role) (Entry, bool) {
	for _, slug := range x.Pages(role) {
		if entries := x.Entries(name, role, slug); len(entries) > 0 {
			return entries[0], true
		}
	}
	return Entry{}, false
}

// Entries returns each entry for a name on the pages, in order.
func (x Index) Entries(name string, role setup.Role, slugs ...string) []Entry {
	var entries []Entry
	for _, slug := range slugs {
		p := x.pages[slug]
		if p == nil || p.Err != nil || !strings.Contains(p.Text, longestWord(name)) {
			continue
		}
		parsed, _ := p.parsed() // Unread tells of a page that cannot be parsed
		for _, sentences := range parsed.entries(name, role) {
			entries = append(entries, Entry{Page: slug, URL: p.URL, Sentences: sentences})
		}
	}
	return entries
}

// longestWord is a piece of the name that every entry for it has, however that is escaped or nested.
func longestWord(name string) string {
	words := strings.Split(name[strings.LastIndexByte(name, '.')+1:], "_")
	return slices.MaxFunc(words, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

// Unread says why the role's own pages cannot tell that a name is missing. It is nil if all of them were read.
func (x Index) Unread(role setup.Role) error {
	slugs := x.Pages(role)
	if len(slugs) == 0 {
		return fmt.Errorf("no page on each %s was read", role)
	}
	return x.Failure(slugs...)
}

// Failure says why the first of the pages that was not read was not. It is nil if all of them were.
func (x Index) Failure(slugs ...string) error {
	for _, slug := range slugs {
		p := x.pages[slug]
		if p == nil {
			return fmt.Errorf("the page %s was not fetched", slug)
		}
		if err := cmp.Or(p.Err, p.parseErr()); err != nil {
			return fmt.Errorf("the page %s was not read: %w", slug, err)
		}
	}
	return nil
}

func (p *page) parseErr() error {
	_, err := p.parsed()
	return err
}

// All returns every listed page that tells how things are.
func (x Index) All() []string { return slices.DeleteFunc(slices.Clone(x.listed), IsHistory) }

// Mentions reports whether any page at hand has the name as a whole word, in an entry or not.
func (x Index) Mentions(name string) bool {
	for _, p := range x.pages {
		if HasWord(p.Text, name) || HasWord(p.Text, strings.ReplaceAll(name, "_", `\_`)) {
			return true
		}
	}
	return false
}

// HasWord reports whether text has word, and not only as a part of a longer name.
func HasWord(text, word string) bool {
	for from := 0; word != ""; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || !isNameByte(text[start-1])) && (end == len(text) || !isNameByte(text[end])) {
			return true
		}
		from = start + 1
	}
	return false
}

func isNameByte(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// Says reports whether one of the pages has a sentence, in any entry or none.
func (x Index) Says(sentence string, slugs ...string) bool {
	sentence = strings.TrimSuffix(sentence, ".")
	return slices.ContainsFunc(slugs, func(slug string) bool {
		if x.Failure(slug) != nil {
			return false
		}
		parsed, _ := x.pages[slug].parsed()
		return slices.ContainsFunc(parsed.blocks, func(b markdown.Block) bool { return strings.Contains(b.Text, sentence) })
	})
}
