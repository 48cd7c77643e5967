// Package docs is the one reader of upstream's English. It finds the entry behind a name, and tells whether the name
// is retired and whether a fact has changed between two texts.
//
// Below it, english reads words and hedges, docpage reads a page into statements, and article reads what people write.
package docs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/docs/docpage"
	"reverify/internal/names"
)

// Role is what a name is used as. It is spelled as a setup's role is, and tells apart what has tables of its own.
type Role string

// The roles that the docs have entries for.
const (
	Tool       Role = "tool"
	Model      Role = "model"
	Key        Role = "key"
	Variable   Role = "variable"
	Flag       Role = "flag"
	Command    Role = "command" // without its slash
	HookEvent  Role = "hook event"
	HookField  Role = "hook field"
	HookKey    Role = "hook key" // a settings key that registers a hook, such as hooks.timeout
	AgentField Role = "agent field"
	SkillField Role = "skill field"
)

// homes has the pages that list the names of each role, the reference first.
var homes = map[Role][]string{
	Variable:   {"env-vars", "hooks"},
	Key:        {"settings-reference", "settings"},
	Flag:       {"cli-reference"},
	Command:    {"commands"},
	Tool:       {"tools-reference"},
	Model:      {"model-config"},
	HookEvent:  {"hooks"},
	HookField:  {"hooks"},
	HookKey:    {"hooks"},
	AgentField: {"sub-agents"},
	SkillField: {"skills"},
}

// For returns the role under which the docs list a name of this role, and whether they list such names at all.
func (r Role) For(name string) (Role, bool) {
	if r == Key && strings.HasPrefix(name, "hooks.") {
		return HookKey, true
	}
	return r, homes[r] != nil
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
	pages map[string]*docpage.Page
}

// New returns an index of docs that list these pages. It has none of them yet.
func New(listed []string) Index {
	return Index{all: slices.DeleteFunc(slices.Clone(listed), docpage.IsHistory)}
}

// With returns an index that also has the pages.
func (x Index) With(pages []Page) Index {
	wider := map[string]*docpage.Page{}
	for _, p := range pages {
		wider[p.Slug] = docpage.New(p.Slug, p.URL, p.Text, p.Err)
	}
	maps.Copy(wider, x.pages)
	return Index{x.all, wider}
}

// All returns every listed page that tells how things are.
func (x Index) All() []string { return slices.Clone(x.all) }

// Pages returns the pages that define the names of a role. In docs that are laid out in another way, any page may.
func (x Index) Pages(role Role) []string {
	listed := slices.DeleteFunc(slices.Clone(homes[role]), func(slug string) bool { return !slices.Contains(x.all, slug) })
	if len(listed) == 0 && homes[role] != nil {
		return x.All()
	}
	return listed
}

// Entry returns what the role's own pages say of a name. If there is none, ask Unread before calling it undocumented.
func (x Index) Entry(name string, role Role) (Entry, bool) {
	role, _ = role.For(name)
	for _, slug := range x.Pages(role) {
		if entries, _ := x.Entries(name, role, slug); len(entries) > 0 {
			return entries[0], true
		}
	}
	return Entry{}, false
}

// Entries returns each entry for a name on one page, or why that page was not read.
func (x Index) Entries(name string, role Role, slug string) ([]Entry, error) {
	isField := role == AgentField || role == SkillField
	if isField && (role == SkillField) != strings.Contains(slug, "skill") {
		return nil, nil
	}
	if p := x.pages[slug]; p != nil && !p.MayHold(docpage.Squash(names.LastPart(name))) {
		return nil, nil
	}
	if err := x.UnreadPage(slug); err != nil {
		return nil, err
	}
	return entriesOn(x.pages[slug], name, role), nil
}

// UnreadPage says why a page was not read, if it was not.
func (x Index) UnreadPage(slug string) error {
	switch p := x.pages[slug]; {
	case p == nil:
		return fmt.Errorf("the page %s was not fetched", slug)
	case p.Err() != nil:
		return fmt.Errorf("the page %s was not read: %w", slug, p.Err())
	}
	return nil
}

// Unread says why the role's own pages cannot tell that a name is missing. It is nil if all of them were read.
func (x Index) Unread(role Role) error {
	if len(x.Pages(role)) == 0 {
		return fmt.Errorf("no page on each %s was read", role)
	}
	for _, slug := range x.Pages(role) {
		if err := x.UnreadPage(slug); err != nil {
			return err
		}
	}
	return nil
}

// Mentions reports whether any page at hand has the name as a whole word, in an entry or not.
func (x Index) Mentions(name string) bool {
	return x.hasSentence(name, func(Sentence) bool { return true })
}

// IsInUse reports whether a page at hand speaks of the name as of one that works.
func (x Index) IsInUse(name string, role Role) bool {
	if role == Command {
		name = "/" + name
	}
	return x.hasSentence(name, func(s Sentence) bool { return docpage.ShowsInUse(s.Text, name) })
}

func (x Index) hasSentence(name string, test func(Sentence) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(x.pages)), func(p *docpage.Page) bool {
		return p.MayHold(docpage.Squash(name)) && slices.ContainsFunc(slices.Concat(p.Mentions(name, "")), test)
	})
}

// Says reports whether a page has a sentence, outside the entries of names, which share many.
func (x Index) Says(sentence, slug string) bool {
	sentence = strings.TrimSuffix(sentence, ".")
	return x.UnreadPage(slug) == nil && slices.ContainsFunc(x.pages[slug].Blocks(), func(b markdown.Block) bool {
		return strings.Contains(b.Text, sentence) && b.Kind != markdown.Row && docpage.Owner(b) == ""
	})
}
