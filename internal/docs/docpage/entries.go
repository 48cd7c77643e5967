package docpage

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/english"
)

// Definition is the part of a page that is about one name: its row, its list item, or its heading with the text under it.
type Definition struct {
	Name   string
	Blocks []markdown.Block
	// lead is the sentence that introduces the list or the table that the entry is in.
	lead string
}

// Described returns the entry of a name that has a description and no page, such as a key in a schema.
func Described(name string, sentences ...string) Definition {
	text := strings.ReplaceAll(strings.Join(sentences, ". "), ".. ", ". ") // a cell's last sentence has no stop
	return Definition{Name: name, Blocks: []markdown.Block{{Kind: markdown.Heading, Text: "`" + name + "`"}, {Text: text}}}
}

func indexEntries(blocks []markdown.Block) map[string][]Definition {
	index := map[string][]Definition{}
	leads := map[int]string{0: ""} // by list
	for i, b := range blocks {
		if _, isKnown := leads[b.List]; !isKnown {
			leads[b.List] = ""
			if above := blockAbove(blocks[:i], b); above.Kind == markdown.Paragraph {
				leads[b.List] = lastSentence(above)
			}
		}
		names := namesOf(b)
		if len(names) == 0 {
			continue
		}
		end := i + 1
		for end < len(blocks) && belongsTo(blocks[end], b) {
			end++
		}
		for _, name := range names {
			index[name] = append(index[name], Definition{name, blocks[i:end], leads[b.List]})
		}
	}
	return index
}

// blockAbove returns the one before a list or a table, given its first item or row.
func blockAbove(before []markdown.Block, first markdown.Block) markdown.Block {
	last := len(before) - 1
	if first.Kind == markdown.Row {
		last-- // the header
	}
	if last < 0 {
		return markdown.Block{}
	}
	return before[last]
}

func lastSentence(b markdown.Block) string {
	sentences := append([]Sentence{{}}, Sentences(b)...)
	return sentences[len(sentences)-1].Text
}

func belongsTo(b, head markdown.Block) bool {
	switch head.Kind {
	case markdown.Heading:
		return b.Kind != markdown.Heading
	case markdown.Item:
		return b.Depth > head.Depth || b.Depth == head.Depth && head.Depth > 0 && b.Kind == markdown.Paragraph
	}
	return false
}

var (
	// leadingNames matches code spans in a row, such as `-y`, `--yes`, and what ends them.
	leadingNames = lazy.Regexp("^((?:`[^`]+`(?:,? or |, | / | and | )?)+)(?:$|: ?|[-–—] |\\()")
	nameHeaders  = english.NewWordSet("name key setting variable flag field command option")
)

// nameColumn returns the cell of a row that says what the row is about.
func nameColumn(b markdown.Block) int {
	if !strings.Contains(b.Cells[0], "`") && len(b.Cells) > 1 && nameHeaders[strings.ToLower(b.Header[1])] {
		return 1
	}
	return 0
}

// namesOf returns the names that a block is the entry for.
func namesOf(b markdown.Block) []string {
	label := b.Text
	switch {
	case b.Kind == markdown.Row:
		label = b.Cells[nameColumn(b)]
	case b.Kind == markdown.Heading, b.Kind == markdown.Item && strings.HasPrefix(label, "`"):
	default:
		return nil
	}
	if !strings.HasPrefix(label, "`") {
		label, _, _ = strings.Cut(label, " (") // "Task (deprecated)" is about Task
		if label == "" || strings.Count(label, " ") > 3 || strings.Contains(label, "`") {
			return nil
		}
		return []string{label}
	}
	var names []string
	for _, span := range markdown.CodeSpans(leadingNames().FindString(label)) {
		names = append(names, NamesInSpan(span)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// NamesInSpan drops arguments: `/plan <task>` names /plan, `-y, --yes` both flags, and `${DIR}` the variable.
func NamesInSpan(span string) []string {
	names := []string{strings.Trim(span, `"`)}
	for part := range strings.SplitSeq(span, ", ") {
		name, rest, _ := strings.Cut(part, " ")
		if scan.HasPrefix(name, "-", "/") || rest == "" {
			name, _, _ = strings.Cut(name, "=")
			names = append(names, strings.Trim(strings.TrimSuffix(name, "()"), "?${}"))
		} else if end := strings.IndexAny(part, "<["); end > 0 {
			names = append(names, strings.TrimSpace(part[:end]))
		}
	}
	return names
}

// Index has every entry by its name. It must not be changed.
func (p *Page) Index() map[string][]Definition { return p.entries() }

// Entries also finds a dotted key by its last part inside its parent's section, and a key by its dotted form.
func (p *Page) Entries(name, section string) []Definition {
	found := slices.Clone(p.entries()[name])
	if len(found) == 0 {
		found = p.underParent(name)
	}
	if len(found) == 0 && !english.IsPlainWord(name) {
		found = p.withParent(name)
	}
	found = slices.DeleteFunc(found, func(e Definition) bool { return !InSection(e.Blocks[0], section) })
	// A row of an index only points to the entry under the name's own heading.
	if slices.ContainsFunc(found, Definition.isReference) {
		return slices.DeleteFunc(found, func(e Definition) bool { return !e.isReference() })
	}
	return found
}

func (p *Page) underParent(name string) []Definition {
	var found []Definition
	parts := strings.Split(name, ".")
	for i := 1; i < len(parts) && len(found) == 0 && parts[i-1] != ""; i++ {
		for _, e := range p.entries()[strings.Join(parts[i:], ".")] {
			if e.IsUnder(strings.TrimSuffix(parts[i-1], "s")) {
				found = append(found, e)
			}
		}
	}
	return found
}

// IsUnder reports whether a heading above the entry has those words. The page's title covers too much to count.
func (e Definition) IsUnder(section string) bool {
	headings := e.Blocks[0].Section
	if len(headings) > 1 {
		headings = headings[1:]
	}
	return InSection(markdown.Block{Section: headings}, section)
}

// Owner returns the names whose entry a block is, or is in.
func Owner(b markdown.Block) string {
	owner := strings.Join(namesOf(b), " ")
	if last := len(b.Section) - 1; owner == "" && last >= 0 && strings.HasPrefix(b.Section[last], "`") {
		return b.Section[last]
	}
	return owner
}

func (p *Page) withParent(name string) []Definition {
	var found []Definition
	suffix := "." + name
	for key, entries := range p.entries() {
		if strings.HasSuffix(key, suffix) {
			found = append(found, entries...)
		}
	}
	slices.SortFunc(found, func(a, b Definition) int {
		return cmp.Or(a.Blocks[0].Line-b.Blocks[0].Line, cmp.Compare(a.Name, b.Name))
	})
	return found
}

// isReference reports whether the entry is a heading with a "Default:" field or a table of matchers under it.
func (e Definition) isReference() bool {
	head := e.Blocks[0]
	return head.Kind == markdown.Heading && slices.ContainsFunc(e.Blocks, func(b markdown.Block) bool {
		return b.Kind == markdown.Item && b.Label == "Default" && strings.HasPrefix(head.Text, "`") || isMatcherRow(b)
	})
}

func (e Definition) subject() english.Subject { return english.Subject(e.Name) }

// ownSentence is a sentence in which an entry speaks of its name.
type ownSentence struct {
	Sentence
	// words is the text without the names that a list item starts with.
	words string
	// column is the header of its cell, in lower case, and block its index among the entry's blocks.
	column string
	block  int
	// opens is set for the first sentence of its cell or block.
	opens bool
}

// sentences leaves out code, the name's own cell, and the rows and items under the entry that are about other names.
func (e Definition) sentences() []ownSentence {
	var all []ownSentence
	add := func(text, column string, block int) {
		for i, s := range sentence.Split(text) {
			own := ownSentence{Sentence{s, e.Blocks[block].Line}, s, column, block, i == 0}
			if isTooLong(s) {
				own.words = ""
			}
			all = append(all, own)
		}
	}
	for i, b := range e.Blocks {
		switch {
		case b.Kind == markdown.Code || b.Kind == markdown.Heading:
		case i > 0 && (b.Kind == markdown.Row || len(namesOf(b)) > 0):
		case b.Kind == markdown.Row:
			for column := nameColumn(b) + 1; column < len(b.Cells); column++ {
				add(b.Cells[column], strings.ToLower(b.Header[column]), i)
			}
		case i == 0:
			add(b.Text, "", i)
			names := strings.TrimSuffix(leadingNames().FindString(all[0].words), "(")
			all[0].words = all[0].words[len(names):]
		default:
			add(b.Text, "", i)
		}
	}
	return all
}

// Passage is what a result quotes for the entry as a whole.
func (e Definition) Passage() Sentence {
	head := e.Blocks[0]
	if head.Kind == markdown.Heading && len(e.Blocks) > 1 {
		return Sentence{head.Text + ": " + e.Blocks[1].Text, head.Line}
	}
	return Sentence{head.Text, head.Line}
}

// quoting returns one of the entry's sentences, led by the name if it does not say whose it is.
func (e Definition) quoting(s Sentence) Sentence {
	if !strings.Contains(s.Text, e.Name) {
		s.Text = "`" + e.Name + "`: " + s.Text
	}
	return s
}
