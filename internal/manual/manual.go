// Package manual is the docs' side: the entry or section behind each name that a setup can use.
package manual

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/markdown"
	"reverify/internal/setup"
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
	HookKey:         {"hooks"},
	AgentField:      {"sub-agents"},
	SkillField:      {"skills"},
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

// Index finds names in the pages that it was given, and parses each only when it must.
// The zero Index knows nothing. It is safe for concurrent use.
type Index struct {
	all   []string
	homes map[setup.Role][]string
	pages map[string]*page
}

type page struct {
	Page
	parsed func() (outline, error)
}

// New returns an index of docs that list these pages. It has none of them yet.
func New(listed []string) Index {
	x := Index{all: slices.DeleteFunc(slices.Clone(listed), IsHistory), homes: map[setup.Role][]string{}}
	isUnlisted := func(slug string) bool { return !slices.Contains(listed, slug) }
	for role, usual := range homes {
		x.homes[role] = slices.DeleteFunc(slices.Clone(usual), isUnlisted)
		if len(x.homes[role]) == 0 {
			x.homes[role] = x.all // in docs that are laid out in another way, any page may define it
		}
	}
	return x
}

// With returns an index that also has the pages.
func (x Index) With(pages []Page) Index {
	wider := map[string]*page{}
	for _, p := range pages {
		wider[p.Slug] = &page{p, sync.OnceValues(func() (outline, error) {
			blocks, err := markdown.Parse(p.Text)
			return outlineOf(blocks), cmp.Or(p.Err, err)
		})}
	}
	maps.Copy(wider, x.pages)
	x.pages = wider
	return x
}

// All returns every listed page that tells how things are.
func (x Index) All() []string { return slices.Clone(x.all) }

// Pages returns the pages that define the names of a role.
func (x Index) Pages(role setup.Role) []string { return slices.Clip(x.homes[role]) }

// PagesFor returns each page once that may define one of the names.
func (x Index) PagesFor(names []Name) []string {
	roles := map[setup.Role]bool{}
	var slugs []string
	for _, n := range names {
		if !roles[n.Role] {
			roles[n.Role], slugs = true, append(slugs, x.homes[n.Role]...)
		}
	}
	slices.Sort(slugs)
	return slices.Compact(slugs)
}

// Entry returns what the role's own pages say of a name, which is spelled as a setup.Use spells it.
// If there is none, ask Unread before calling the name undocumented.
func (x Index) Entry(name string, role setup.Role) (Entry, bool) {
	role = narrowed(name, role)
	for _, slug := range x.homes[role] {
		if entries, _ := x.Entries(name, role, slug); len(entries) > 0 {
			return entries[0], true
		}
	}
	return Entry{}, false
}

// Entries returns each entry for a name on one page, or why that page was not read.
func (x Index) Entries(name string, role setup.Role, slug string) ([]Entry, error) {
	isField := role == AgentField || role == SkillField
	if isField && (role == SkillField) != strings.Contains(slug, "skill") {
		return nil, nil
	}
	parsed, err := x.outline(slug)
	var entries []Entry
	for _, sentences := range parsed.entries(name, role) {
		entries = append(entries, Entry{Page: slug, URL: x.pages[slug].URL, Sentences: sentences})
	}
	return entries, err
}

// Search returns the entries for a name on all pages, and why one that might have more was not read.
func (x Index) Search(name string, role setup.Role) (entries []Entry, unread error) {
	// Every entry has this piece of the name, however that is escaped or nested.
	pieces := strings.Split(lastPart(name), "_")
	piece := slices.MaxFunc(pieces, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, slug := range x.all {
		if p := x.pages[slug]; p != nil && p.Err == nil && !strings.Contains(p.Text, piece) {
			continue
		}
		found, err := x.Entries(name, role, slug)
		entries, unread = append(entries, found...), cmp.Or(unread, err)
	}
	return entries, unread
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

func (x Index) outline(slug string) (outline, error) {
	p := x.pages[slug]
	if p == nil {
		return outline{}, fmt.Errorf("the page %s was not fetched", slug)
	}
	parsed, err := p.parsed()
	if err != nil {
		return outline{}, fmt.Errorf("the page %s was not read: %w", slug, err)
	}
	return parsed, nil
}

// Unread says why the role's own pages cannot tell that a name is missing. It is nil if all of them were read.
func (x Index) Unread(role setup.Role) error {
	if len(x.homes[role]) == 0 {
		return fmt.Errorf("no page on each %s was read", role)
	}
	for _, slug := range x.homes[role] {
		if _, err := x.outline(slug); err != nil {
			return err
		}
	}
	return nil
}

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

// Says reports whether one of the pages has a sentence, outside the entries of other names, which share many.
func (x Index) Says(sentence string, slugs ...string) bool {
	sentence = strings.TrimSuffix(sentence, ".")
	hasIt := func(b markdown.Block) bool {
		isUnderName := len(b.Section) > 0 && strings.HasPrefix(b.Section[len(b.Section)-1], "`")
		return b.Kind != markdown.Row && !isUnderName && strings.Contains(b.Text, sentence) && namesDefinedBy(b) == nil
	}
	return slices.ContainsFunc(slugs, func(slug string) bool {
		parsed, _ := x.outline(slug)
		return slices.ContainsFunc(parsed.blocks, hasIt)
	})
}
