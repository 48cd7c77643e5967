package claims

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

var (
	twoHumps   = lazy.Regexp(`^([A-Z][a-z]+)(?:[A-Z][a-z]+)+$`)
	fileOrHost = lazy.Regexp(`\.(?:md|json|ai|com)$`)
	keyFollow  = lazy.Regexp("^`?(?:：|: | (?:字段|工具|参数|field|tool))")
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
	case l.fenced:
		return false
	case strings.ContainsAny(s.name, "-.:"):
		return (documented || d.isWidelyUsed(s.name)) && !fileOrHost().MatchString(s.name)
	case s.name[0] < 'a':
		return documented && s.name != strings.ToUpper(s.name) && (inCode || hasChinese(l.text)) && d.entries["tool "+s.name] != nil
	}
	startsItem := strings.Trim(l.text[:s.start], "•-* `") == ""
	return documented && (inCode || startsItem && hasChinese(l.text)) && keyFollow().MatchString(l.text[s.end:])
}

// isWidelyUsed finds a name such as a built-in agent's, which has a plain row or is code on several pages.
func (d *drafter) isWidelyUsed(name string) bool {
	if !strings.Contains(name, "-") || name != strings.ToLower(name) {
		return false
	}
	pages := 0
	for _, p := range d.docs.sorted {
		if len(p.entries()[name]) > 0 {
			return true
		}
		if strings.Contains(p.Text, "`"+name+"`") {
			pages++
		}
	}
	return pages > 3
}

// codeEntries maps each name that has an entry set as code to its pages. "Task*" stands
// for a family of such names, and "tool Read" for a row of a table of tools or events.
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
			if len(head.Header) > 0 && (head.Header[0] == "Tool" || head.Header[0] == "Event") {
				index["tool "+name] = append(index["tool "+name], p)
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
