package claims

import (
	"cmp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

// entry is the part of a page that is about one name: its row, its list item, or its heading with the text under it.
type entry struct {
	name   string
	blocks []markdown.Block
}

func indexEntries(blocks []markdown.Block) map[string][]entry {
	index := map[string][]entry{}
	for i, b := range blocks {
		names := namesOf(b)
		if len(names) == 0 {
			continue
		}
		end := i + 1
		for ; end < len(blocks) && belongsTo(blocks[end], b); end++ {
		}
		for _, name := range names {
			index[name] = append(index[name], entry{name, blocks[i:end]})
		}
	}
	return index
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
	nameHeaders  = []string{"name", "key", "setting", "variable", "flag", "field", "command", "option"}
)

// namesOf returns the names that a block is the entry for.
func namesOf(b markdown.Block) []string {
	var label string
	switch b.Kind {
	case markdown.Row:
		label = b.Cells[0]
		if !strings.Contains(label, "`") && len(b.Cells) > 1 && slices.Contains(nameHeaders, strings.ToLower(b.Header[1])) {
			label = b.Cells[1]
		}
	case markdown.Heading:
		label = b.Text
	case markdown.Item:
		if label = b.Text; !strings.HasPrefix(label, "`") {
			return nil
		}
	default:
		return nil
	}
	if !strings.HasPrefix(label, "`") {
		// "Task (deprecated)" is about Task. A plain lower-case word is prose.
		label, _, _ = strings.Cut(label, " (")
		if label == "" || strings.Count(label, " ") > 3 || strings.Contains(label, "`") {
			return nil
		}
		return []string{label}
	}
	match := leadingNames().FindStringSubmatch(label)
	if match == nil {
		return nil
	}
	var names []string
	for _, span := range codeSpans(match[1]) {
		names = append(names, namesInSpan(span)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// namesInSpan drops arguments: `/plan <task>` names /plan, and `-y, --yes` names both flags.
func namesInSpan(span string) []string {
	names := []string{strings.Trim(span, `"`)}
	for part := range strings.SplitSeq(span, ", ") {
		name, rest, _ := strings.Cut(part, " ")
		if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "/") || rest == "" {
			name, _, _ = strings.Cut(name, "=")
			names = append(names, strings.TrimSuffix(strings.TrimSuffix(name, "()"), "?"))
		} else if end := strings.IndexAny(part, "<["); end > 0 {
			names = append(names, strings.TrimSpace(part[:end]))
		}
	}
	return names
}

// entriesFor also finds a dotted key by its last part inside its parent's section, and a key by its dotted form.
func (p *page) entriesFor(name, section string) []entry {
	found := slices.Clone(p.entries()[name])
	for dot := 0; len(found) == 0; {
		next := strings.IndexByte(name[dot:], '.')
		if next <= 0 {
			break
		}
		dot += next + 1
		parent := strings.TrimSuffix(lastPart(name[:dot-1]), "s")
		for _, e := range p.entries()[name[dot:]] {
			if head := e.blocks[0]; inSection(markdown.Block{Section: parentHeadings(head)}, parent) {
				found = append(found, e)
			}
		}
	}
	if len(found) == 0 && !isPlainWord(name) {
		for key, entries := range p.entries() {
			if len(key) > len(name) && key[len(key)-len(name)-1] == '.' && strings.HasSuffix(key, name) {
				found = append(found, entries...)
			}
		}
		slices.SortFunc(found, func(a, b entry) int { return cmp.Or(a.blocks[0].Line-b.blocks[0].Line, cmp.Compare(a.name, b.name)) })
	}
	found = slices.DeleteFunc(found, func(e entry) bool { return !inSection(e.blocks[0], section) })
	// A row of an index only points to the entry under the name's own heading.
	if slices.ContainsFunc(found, entry.isReference) {
		return slices.DeleteFunc(found, func(e entry) bool { return !e.isReference() })
	}
	return found
}

// isReference reports whether the entry is a heading with fields such as "Default:" under it.
func (e entry) isReference() bool {
	return e.blocks[0].Kind == markdown.Heading && strings.HasPrefix(e.blocks[0].Text, "`") &&
		slices.ContainsFunc(e.blocks, func(b markdown.Block) bool { return b.Kind == markdown.Item && b.Label == "Default" })
}

// parentHeadings leaves out a page's title when there are others, as it covers too much.
func parentHeadings(b markdown.Block) []string {
	if len(b.Section) > 1 {
		return b.Section[1:]
	}
	return b.Section
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// sentences leaves out code and, under a heading, the rows and items that are entries of other names.
func (e entry) sentences() []sentence {
	var all []sentence
	for i, b := range e.blocks {
		isOther := i > 0 && e.blocks[0].Kind == markdown.Heading && (b.Kind == markdown.Row || b.Depth == 1 && len(namesOf(b)) > 0)
		if b.Kind != markdown.Code && !isOther {
			all = append(all, sentencesOf(b)...)
		}
	}
	return all
}

// passage is what a result quotes for the entry as a whole.
func (e entry) passage() sentence {
	head := e.blocks[0]
	if head.Kind == markdown.Heading && len(e.blocks) > 1 {
		return sentence{head.Text + ": " + e.blocks[1].Text, head.Line}
	}
	return sentence{head.Text, head.Line}
}

// quoting returns one of the entry's sentences, led by the name if it does not say whose it is.
func (e entry) quoting(s sentence) sentence {
	if !strings.Contains(s.text, e.name) {
		s.text = "`" + e.name + "`: " + s.text
	}
	return s
}

// mentions returns the sentences and code lines that have name as a whole.
func (p *page) mentions(name, section string) (prose, code []sentence) {
	for _, b := range p.blocks() {
		if !strings.Contains(b.Text, name) || !inSection(b, section) {
			continue
		}
		for _, s := range sentencesOf(b) {
			switch {
			case nameIndex(s.text, name) < 0:
			case b.Kind == markdown.Code:
				code = append(code, s)
			case !isPlainWord(name) || name != strings.ToLower(name) || inCodeSpan(s.text, name):
				prose = append(prose, s)
			}
		}
	}
	return prose, code
}

func inCodeSpan(text, name string) bool {
	return slices.ContainsFunc(codeSpans(text), func(span string) bool { return nameIndex(span, name) >= 0 })
}
