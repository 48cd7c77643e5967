package docs

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

// Sentence has no markup but the backticks of code spans, so both dialects of the docs read alike.
type Sentence = docpage.Sentence

// Entry is what one page says of a name: its row or list item, and the text under its own headings.
type Entry struct {
	Page, URL string
	// Sentences is never empty. It leaves out code examples.
	Sentences []Sentence

	parts []docpage.Definition
}

// Texts returns the sentences without their lines.
func (e Entry) Texts() []string {
	texts := make([]string, len(e.Sentences))
	for i, s := range e.Sentences {
		texts[i] = s.Text
	}
	return texts
}

// Text returns the sentences as one paragraph.
func (e Entry) Text() string { return strings.Join(e.Texts(), " ") }

// Lead returns the sentence that says what the name is.
func (e Entry) Lead() string {
	isProse := func(s Sentence) bool { return strings.Count(s.Text, " ") > 1 }
	return e.Sentences[max(slices.IndexFunc(e.Sentences, isProse), 0)].Text
}

// Retired returns the words that mark the name removed, renamed, deprecated or without effect, with no condition.
// A name that is only deprecated may still work.
func (e Entry) Retired() (Sentence, bool) {
	if len(e.parts) == 0 {
		return Sentence{}, false
	}
	standing, words := e.parts[0].Standing()
	return words, standing == docpage.Retired
}

// IsRetired is Entry.Retired for a name that has a description and no page, such as a key in a build's schema.
func IsRetired(name string, description ...string) bool {
	standing, _ := docpage.Described(name, description...).Standing()
	return standing == docpage.Retired
}

func entriesOn(p *docpage.Page, name string, role Role) []Entry {
	var rows, items, headings []docpage.Definition
	for _, part := range partsOn(p, name, role) {
		switch part.Blocks[0].Kind {
		case markdown.Heading:
			headings = append(headings, part)
		case markdown.Row:
			rows = append(rows, part)
		default:
			items = append(items, part)
		}
	}
	groups := slices.Collect(slices.Chunk(append(rows, items...), 1))
	if len(headings) > 0 {
		// Only a tool's row says more than the section that it points to.
		groups = [][]docpage.Definition{headings}
		if role == Tool && len(rows) > 0 {
			groups[0] = slices.Concat(rows[:1], headings)
		}
	}
	var entries []Entry
	for _, parts := range groups {
		if e := (Entry{p.Slug, p.URL, sentencesOf(parts), parts}); len(e.Sentences) > 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

// partsOn returns the rows, items and headings that have the name in this role.
func partsOn(p *docpage.Page, name string, role Role) []docpage.Definition {
	within := func(name, section string, isWanted bool) []docpage.Definition {
		return slices.DeleteFunc(slices.Clone(p.Index()[name]), func(e docpage.Definition) bool {
			return e.IsUnder(section) != isWanted
		})
	}
	switch role {
	case Command:
		return p.Index()["/"+name]
	case AgentField, SkillField:
		return within(name, "frontmatter", true)
	case HookKey:
		return within(names.LastPart(name), "handler", true)
	case HookField:
		return within(name, "handler", false)
	case Tool, HookEvent:
		return topicOn(p, name)
	case Key:
		isValue := func(e docpage.Definition) bool { return e.Blocks[0].Depth > 1 }
		return slices.DeleteFunc(p.Entries(name, ""), isValue)
	}
	return p.Index()[name]
}

// topicOn returns the parts on a tool or an event, which has a heading for each side of it.
func topicOn(p *docpage.Page, name string) []docpage.Definition {
	var parts []docpage.Definition
	for _, side := range []string{"", " tool", " tool behavior", " tool behaviour", " input", " output", " decision control"} {
		parts = append(parts, p.Index()[name+side]...)
	}
	slices.SortStableFunc(parts, func(a, b docpage.Definition) int { return a.Blocks[0].Line - b.Blocks[0].Line })
	// A word such as "Limitations" is none, and nor is a detail of another topic.
	isDefined := slices.ContainsFunc(parts, func(e docpage.Definition) bool {
		head := e.Blocks[0]
		return head.Kind != markdown.Heading && head.Text[0] == '`' ||
			head.Kind == markdown.Heading && head.Level <= 3 && !english.IsPlainWord(name)
	})
	if !isDefined {
		return nil
	}
	return parts
}

func sentencesOf(parts []docpage.Definition) []Sentence {
	var all []Sentence
	for _, part := range parts {
		for i, b := range part.Blocks {
			switch {
			case b.Kind == markdown.Row && i == 0:
				all = append(all, rowSentences(b, "")...)
			case b.Kind == markdown.Row: // in a section, a row is about its first cell
				all = append(all, rowSentences(b, b.Cells[0]+": ")...)
			case b.Kind != markdown.Code && b.Kind != markdown.Heading && !b.IsHeader:
				all = append(all, docpage.Sentences(b)...)
			}
		}
	}
	return all
}

// rowSentences leaves out the name and the examples. A cell of a word or two needs its column to mean anything.
func rowSentences(row markdown.Block, lead string) []Sentence {
	var all []Sentence
	for i := 1; i < min(len(row.Cells), len(row.Header)); i++ {
		cell, column := row.Cells[i], row.Header[i]
		if cell == "" || strings.HasPrefix(column, "Example") {
			continue
		}
		if len(row.Cells) > 2 && column != "Description" && (strings.Count(cell, " ") < 2 || column == "Default") {
			cell = column + ": " + cell
		}
		for _, text := range sentence.Split(cell) {
			all = append(all, Sentence{Text: lead + text, Line: row.Line})
		}
	}
	return all
}
