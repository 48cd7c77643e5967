package claims

import (
	"slices"
	"strings"

	"reverify/internal/lazy"
	"reverify/internal/markdown"
)

var (
	twoHumps  = lazy.Regexp(`^([A-Z][a-z]+)(?:[A-Z][a-z]+)+$`)
	keyFollow = lazy.Regexp("^`?(?:：|: | (?:字段|工具|参数|field|tool))")
)

// isName trusts a sure shape, and asks the docs about a word that could be prose.
func (d *drafter) isName(l articleLine, s spot) bool {
	documented := len(d.entries[s.name]) > 0
	inCode := strings.Count(l.text[:s.start], "`")%2 == 1
	switch hump := twoHumps().FindStringSubmatch(s.name); {
	case s.sure:
		return documented || !l.fenced
	case hump != nil:
		return documented || !l.fenced && d.entries[hump[1]+"*"] != nil
	case strings.ContainsAny(s.name, "-.:"):
		return (documented || d.inCodeOnly(s.name)) && !strings.HasSuffix(s.name, ".md") && !strings.HasSuffix(s.name, ".json")
	case s.name[0] < 'a':
		return documented && s.name != strings.ToUpper(s.name) && (inCode || hasChinese(l.text)) && d.entries["tool "+s.name] != nil
	}
	startsItem := strings.Trim(l.text[:s.start], "•-* `") == ""
	return documented && (inCode || startsItem) && keyFollow().MatchString(l.text[s.end:])
}

// inCodeOnly finds names such as a built-in agent's, which the docs set as code but give no entry.
func (d *drafter) inCodeOnly(name string) bool {
	return strings.Count(name, "-") >= 1 && name == strings.ToLower(name) &&
		slices.ContainsFunc(d.docs.sorted, func(p *page) bool { return strings.Contains(p.Text, "`"+name+"`") })
}

// codeEntries maps each name that has an entry set as code to its pages. "Task*" stands
// for a family of such names, and "tool Read" for a row of a table of tools.
func (d *Docs) codeEntries() map[string][]*page {
	index := map[string][]*page{}
	families := map[string]int{}
	for _, p := range d.sorted {
		for name, entries := range p.entries() {
			head := entries[0].blocks[0]
			hump := twoHumps().FindStringSubmatch(name)
			if !strings.Contains(head.Text, "`"+name) && (hump == nil || head.Kind != markdown.Heading || len(p.entries()) < 50) {
				continue
			}
			if index[name] = append(index[name], p); hump != nil && len(index[name]) == 1 {
				families[hump[1]]++
			}
			if len(head.Header) > 0 && head.Header[0] == "Tool" {
				index["tool "+name] = index[name]
			}
		}
	}
	for stem, size := range families {
		if size > 1 {
			index[stem+"*"] = []*page{}
		}
	}
	return index
}
