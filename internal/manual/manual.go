// Package manual is package docs under the roles of a setup.
package manual

import (
	"reverify/internal/docs"
	"reverify/internal/names"
	"reverify/internal/setup"
)

// The types and roles of package docs.
type (
	Entry = docs.Entry
	Page  = docs.Page
	Index struct{ docs.Index }
)

// The roles that a setup does not tell apart.
const AgentField, SkillField = setup.Role(docs.AgentField), setup.Role(docs.SkillField)

// New is docs.New.
func New(listed []string) Index { return Index{docs.New(listed)} }

// With is that of docs.Index.
func (x Index) With(pages []Page) Index { return Index{x.Index.With(pages)} }

// Entry is that of docs.Index.
func (x Index) Entry(name string, role setup.Role) (Entry, bool) {
	return x.Index.Entry(name, docs.Role(role))
}

// Unread is that of docs.Index.
func (x Index) Unread(role setup.Role) error { return x.Index.Unread(docs.Role(role)) }

// HasWord is names.Has.
func HasWord(text, word string) bool { return names.Has(text, word) }
