package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/docs/article"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

var (
	twoHumps  = lazy.Regexp(`^([A-Z][a-z]+)(?:[A-Z][a-z]+)+$`)
	keyFollow = lazy.Regexp("^`?(?:：|: | (?:字段|工具|参数|field|tool))")
	notNames  = english.NewWordSet("md json ai com")
)

// names returns the words of a line that are names of Claude Code's.
func (d *drafter) names(l article.Line) []article.Word {
	return slices.DeleteFunc(l.Words(), func(s article.Word) bool { return !d.isName(l, s) })
}

// isName trusts a sure shape, and asks the docs about a word that could be prose.
func (d *drafter) isName(l article.Line, s article.Word) bool {
	documented := len(d.documented.pages[s.Name]) > 0
	inCode := strings.Count(l.Text[:s.Start], "`")%2 == 1
	switch hump := twoHumps().FindStringSubmatch(s.Name); {
	case s.IsName:
		return documented || !l.Fenced
	case hump != nil:
		return documented || !l.Fenced && d.documented.families[hump[1]] > 1
	case l.Fenced:
		return false
	case strings.ContainsAny(s.Name, "-.:"):
		isPlainRow := d.documented.plain[s.Name] && strings.Contains(s.Name, "-") && s.Name == strings.ToLower(s.Name)
		return (documented || isPlainRow) && !notNames[names.LastPart(s.Name)]
	case s.Name[0] < 'a':
		return d.documented.tools[s.Name] != nil && s.Name != strings.ToUpper(s.Name) && (inCode || l.IsChinese())
	}
	startsItem := strings.Trim(l.Text[:s.Start], "•-* `") == ""
	return documented && (inCode || startsItem && l.IsChinese()) && keyFollow().MatchString(l.Text[s.End:])
}

// codeEntries indexes the names that the docs have.
type codeEntries struct {
	// pages has those with an entry set as code, and tools those in a table of tools or events.
	pages, tools map[string][]*docpage.Page
	// plain has those with any other entry.
	plain map[string]bool
	// families counts the names such as TaskStop by their first word.
	families map[string]int
}

func (d *Docs) codeEntries() codeEntries {
	index := codeEntries{
		pages: map[string][]*docpage.Page{}, tools: map[string][]*docpage.Page{},
		plain: map[string]bool{}, families: map[string]int{},
	}
	for _, p := range d.sorted {
		for name, entries := range p.Index() {
			index.add(name, entries[0].Blocks[0], p)
		}
	}
	return index
}

func (index codeEntries) add(name string, head markdown.Block, p *docpage.Page) {
	const entriesOfAReference = 50
	hump := twoHumps().FindStringSubmatch(name)
	isReferenceHeading := hump != nil && head.Kind == markdown.Heading && len(p.Index()) >= entriesOfAReference
	if !strings.Contains(head.Text, "`"+name) && !isReferenceHeading {
		index.plain[name] = true
		return
	}
	if hump != nil && index.pages[name] == nil {
		index.families[hump[1]]++
	}
	index.pages[name] = append(index.pages[name], p)
	if len(head.Header) > 0 && (head.Header[0] == "Tool" || head.Header[0] == "Event") {
		index.tools[name] = append(index.tools[name], p)
	}
}

// pageOf returns the page that says most about the claim's subject, whatever it says.
func (d *drafter) pageOf(c Claim) string {
	read := readName
	switch c.Kind {
	case "quote":
		read = readQuote
	case "order":
		read = readOrder
	}
	found, _ := d.docs.elsewhere(c, read, nil)
	if len(found) == 0 {
		return ""
	}
	fit := func(p *docpage.Page) []int {
		return []int{
			-strings.Count(p.Slug, "/"), // nested pages are about a side product, such as the SDK
			min(slices.Index(d.documented.tools[c.Name], p), 0),
			min(slices.Index(d.documented.pages[c.Name], p), 0),
			d.affinity(c, p),
			len(p.Index()), // a reference page has the most
		}
	}
	return slices.MaxFunc(found, func(a, b reading) int { return slices.Compare(fit(a.page), fit(b.page)) }).page.Slug
}

// affinity counts the latest drafts on a page: a plain word most likely belongs with its neighbours.
func (d *drafter) affinity(c Claim, p *docpage.Page) int {
	count := 0
	for _, other := range d.claims[max(len(d.claims)-8, 0):] {
		if other.Page == p.Slug && english.IsPlainWord(c.Name) {
			count++
		}
	}
	return count
}
