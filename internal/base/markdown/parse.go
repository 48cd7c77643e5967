package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"reverify/internal/base/lazy"
)

// pageParser is CommonMark with tables and without HTML blocks, which would swallow the Markdown in them.
var pageParser = sync.OnceValue(func() parser.Parser {
	isHTML := func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() }
	return parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
})

var stepTitle = lazy.Regexp(`^(\d+)\. (.+)$`)

// Parse returns a page's blocks in order. It fails only past the limits on nesting and markup.
func Parse(page string) ([]Block, error) {
	source := flatten(page)
	if err := checkLimits(source); err != nil {
		return nil, err
	}
	w := walker{source: source, line: 1, blocks: make([]Block, 0, bytes.Count(source, []byte("\n"))*3/4)}
	w.children(pageParser().Parse(text.NewReader(source)))
	return w.blocks, nil
}

type walker struct {
	source       []byte
	blocks       []Block
	offset, line int
	depth, lists int
	steps        int // the list that "**1. Title**" paragraphs are joining
	section      []string
	levels       []int
}

func (w *walker) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		w.block(node)
	}
}

func (w *walker) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Heading:
		w.heading(n)
	case *ast.Paragraph, *ast.TextBlock:
		w.paragraph(n)
	case *ast.List:
		w.list(n)
	case *tables.Table:
		w.table(n)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
			w.add(Block{Kind: Code, Text: strings.TrimSpace(string(segment.Value(w.source)))}, segment.Start)
		}
	default:
		w.children(n)
	}
}

func (w *walker) add(b Block, offset int) {
	if b.Text == "" {
		return
	}
	offset = min(offset, len(w.source))
	if offset > w.offset {
		w.line, w.offset = w.line+bytes.Count(w.source[w.offset:offset], []byte("\n")), offset
	}
	b.Line, b.Depth, b.Section = w.line, w.depth, w.section
	w.blocks = append(w.blocks, b)
}

func startOf(node ast.Node) int {
	for ; node != nil && node.Type() == ast.TypeBlock; node = node.FirstChild() {
		if node.Lines().Len() > 0 {
			return node.Lines().At(0).Start
		}
	}
	return 0
}

func (w *walker) heading(n *ast.Heading) {
	title := inlineText(n, w.source)
	if _, quoted := n.Parent().(*ast.Blockquote); quoted {
		w.paragraph(n) // in a callout, a heading does not end the section
		return
	}
	keep, _ := slices.BinarySearch(w.levels, n.Level)
	w.levels = append(w.levels[:keep], n.Level)
	w.section = append(slices.Clone(w.section[:keep]), title)
	w.add(Block{Kind: Heading, Level: n.Level, Text: title}, startOf(n))
}

func (w *walker) paragraph(n ast.Node) {
	b := Block{Text: inlineText(n, w.source), Label: boldLead(n, w.source)}
	if b.Label == b.Text {
		if step := stepTitle().FindStringSubmatch(b.Text); step != nil {
			if step[1] == "1" || w.steps == 0 {
				w.lists++
				w.steps = w.lists
			}
			b = Block{Kind: Item, Text: step[2], Label: step[2], List: w.steps, Ordered: true}
		}
	}
	w.add(b, startOf(n))
}

func (w *walker) list(n *ast.List) {
	w.lists++
	id := w.lists
	w.depth++
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		first := len(w.blocks)
		w.children(item)
		if first < len(w.blocks) && w.blocks[first].Kind == Paragraph {
			b := &w.blocks[first]
			b.Kind, b.List, b.Ordered = Item, id, n.IsOrdered()
		}
	}
	w.depth--
}

func (w *walker) table(n *tables.Table) {
	w.lists++
	var header []string
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		offset := 0
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, inlineText(cell, w.source))
			offset = max(offset, startOf(cell))
		}
		b := Block{Kind: Row, List: w.lists, Header: header, Cells: cells, Text: strings.Join(cells, " | ")}
		if header == nil {
			header, b = cells, Block{Text: b.Text, IsHeader: true}
		}
		w.add(b, offset)
	}
}
