package manual

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/sentence"
	"reverify/internal/setup"
)

// Entry is what one page says of a name: its row or list item, and the text under its own headings.
type Entry struct {
	Page, URL string
	// Sentences is never empty. It leaves out code examples.
	Sentences []Sentence
}

// Sentence has no markup but the backticks of code spans, so both dialects of the docs read alike.
type Sentence struct {
	Text string
	Line int
}

// Text returns the sentences as one paragraph.
func (e Entry) Text() string { return strings.Join(e.Texts(), " ") }

// Lead returns the sentence that says what the name is.
func (e Entry) Lead() string {
	isProse := func(s Sentence) bool { return strings.Count(s.Text, " ") > 1 }
	return e.Sentences[max(slices.IndexFunc(e.Sentences, isProse), 0)].Text
}

// Texts returns the sentences without their lines.
func (e Entry) Texts() []string {
	texts := make([]string, len(e.Sentences))
	for i, s := range e.Sentences {
		texts[i] = s.Text
	}
	return texts
}

// outline is a page's blocks, with the positions of those that start an entry, by name.
// A nested key is also under a dot and its last part, unless that is an everyday word.
type outline struct {
	blocks []markdown.Block
	starts map[string][]int
}

func outlineOf(blocks []markdown.Block) outline {
	o := outline{blocks, map[string][]int{}}
	for i, b := range blocks {
		for _, name := range namesDefinedBy(b) {
			o.starts[name] = append(o.starts[name], i)
			if last := lastPart(name); last != name && last != strings.ToLower(last) {
				o.starts["."+last] = append(o.starts["."+last], i)
			}
		}
	}
	return o
}

var (
	// leadingSpans matches code spans in a row, such as `-y`, `--yes`, that a label ends after.
	leadingSpans = lazy.Regexp("^((?:`[^`]+`(?:,? or |, | / | and | )?)+)(?:$|: ?|[-–—] |\\()")
	// topicHeading matches the heading of a tool or a hook event, or of one side of it.
	topicHeading = lazy.Regexp(`^([A-Z][A-Za-z]+)(?: tool(?: behaviou?r)?| input| output| decision control)?$`)
)

func namesDefinedBy(b markdown.Block) []string {
	label := b.Text
	switch b.Kind {
	case markdown.Row:
		label = b.Cells[0]
	case markdown.Heading:
		if topic := topicHeading().FindStringSubmatch(label); topic != nil {
			return topic[1:]
		}
	case markdown.Paragraph, markdown.Code:
		return nil
	}
	if b.Kind != markdown.Item && label != "" && !strings.ContainsAny(label, "` ") {
		return []string{label}
	}
	if !strings.HasPrefix(label, "`") {
		return nil
	}
	var names []string
	for _, span := range markdown.CodeSpans(leadingSpans().FindString(label)) {
		// `/plan <task>` names /plan, `-y, --yes` both flags, and `${DIR}` the variable.
		for part := range strings.SplitSeq(span, ", ") {
			name, _, _ := strings.Cut(part, " ")
			name, _, _ = strings.Cut(name, "=")
			names = append(names, strings.Trim(name, "${}"))
		}
	}
	return slices.Compact(names)
}

// entries returns the sentences of each entry for a name.
func (o outline) entries(name string, role setup.Role) [][]Sentence {
	var rows, items [][]Sentence
	var sections []Sentence
	for _, start := range o.startsOf(name, role) {
		switch b := o.blocks[start]; b.Kind {
		case markdown.Heading:
			sections = append(sections, o.sentencesUnder(start)...)
		case markdown.Row:
			rows = append(rows, rowSentences(b))
		default:
			items = append(items, append(sentencesOf(b), o.sentencesUnder(start)...))
		}
	}
	all := append(rows, items...)
	switch {
	case len(sections) == 0:
	case role == setup.Tool && len(rows) > 0:
		all = [][]Sentence{append(rows[0], sections...)}
	default:
		all = [][]Sentence{sections} // a row is then only a summary that points to the section
	}
	return slices.DeleteFunc(all, func(sentences []Sentence) bool { return len(sentences) == 0 })
}

func (o outline) startsOf(name string, role setup.Role) []int {
	switch role {
	case setup.Command:
		return o.starts["/"+name]
	case AgentField, SkillField:
		return o.startsIn(name, "frontmatter", true)
	case HookKey:
		return o.startsIn(lastPart(name), "handler", true)
	case setup.HookField:
		return o.startsIn(name, "handler", false)
	case setup.Tool, setup.HookEvent:
		if slices.ContainsFunc(o.starts[name], func(start int) bool { return canDefineTopic(o.blocks[start]) }) {
			return o.starts[name]
		}
		return nil
	}
	parent, rest, isNested := strings.Cut(name, ".")
	switch {
	case len(o.starts[name]) > 0 || role != setup.Key:
		return o.starts[name]
	case isNested: // it may stand without its parents, in a section that is named after the outermost
		return o.startsIn(rest, strings.TrimSuffix(strings.ToLower(parent), "s"), true)
	}
	return o.starts["."+name]
}

// canDefineTopic tells a tool or an event from a word such as "Limitations", and from a detail of another topic.
func canDefineTopic(b markdown.Block) bool {
	word, _, _ := strings.Cut(b.Text, " ")
	if b.Kind == markdown.Heading {
		return b.Level <= 3 && word[1:] != strings.ToLower(word[1:])
	}
	return word[0] == '`'
}

// startsIn keeps the entries that are, or are not, under a heading with the word. A page's title covers too much to count.
func (o outline) startsIn(name, word string, isWanted bool) []int {
	return slices.DeleteFunc(slices.Clone(o.starts[name]), func(start int) bool {
		section := o.blocks[start].Section
		if len(section) > 1 {
			section = section[1:]
		}
		headings := strings.ToLower(strings.ReplaceAll(strings.Join(section, "/"), " ", ""))
		return strings.Contains(headings, word) != isWanted
	})
}

// sentencesUnder returns the text of a heading up to the next, or what is nested in a list item.
func (o outline) sentencesUnder(start int) []Sentence {
	head := o.blocks[start]
	var all []Sentence
	for _, b := range o.blocks[start+1:] {
		if b.Kind == markdown.Heading || head.Kind == markdown.Item && b.Depth <= head.Depth {
			break
		}
		switch {
		case b.Kind == markdown.Row:
			// In a section, a row is about its first cell.
			for _, s := range rowSentences(b) {
				all = append(all, Sentence{b.Cells[0] + ": " + s.Text, s.Line})
			}
		case b.Kind != markdown.Code && !b.IsHeader:
			all = append(all, sentencesOf(b)...)
		}
	}
	return all
}

func sentencesOf(b markdown.Block) []Sentence {
	var all []Sentence
	for _, text := range sentence.Split(b.Text) {
		all = append(all, Sentence{text, b.Line})
	}
	return all
}

// rowSentences leaves out the name and the examples. A cell of a word or two needs its column to mean anything.
func rowSentences(row markdown.Block) []Sentence {
	var all []Sentence
	for i := 1; i < min(len(row.Cells), len(row.Header)); i++ {
		cell, column := row.Cells[i], row.Header[i]
		if cell == "" || strings.HasPrefix(column, "Example") {
			continue
		}
		if len(row.Cells) > 2 && column != "Description" && (strings.Count(cell, " ") < 2 || column == "Default") {
			cell = column + ": " + cell
		}
		all = append(all, sentencesOf(markdown.Block{Text: cell, Line: row.Line})...)
	}
	return all
}
