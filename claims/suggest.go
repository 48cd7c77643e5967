package claims

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/reports"
)

// Draft is what Suggest found.
type Draft struct {
	Claims []Claim
	// Unfinished lists the statements that a person must turn into claims.
	Unfinished []Unfinished
}

// Unfinished is a checkable statement whose subject or source is not clear from its words.
type Unfinished struct {
	reports.Place
	Kind string
}

// Suggest drafts claims for what the articles say and the registry lacks. Every value
// comes from the article, so that a draft can fail; the docs give only the page.
func Suggest(articles []Page, registry Registry, docs *Docs) Draft {
	d := drafter{docs: docs, known: registry.known(), drafted: map[string]int{}, ids: map[string]bool{}, entries: docs.codeEntries()}
	for _, c := range registry.Claims {
		d.ids[c.ID] = true
	}
	for _, article := range articles {
		d.article = article.Slug
		for _, line := range articleLines(article.Text) {
			d.line(line)
		}
	}
	for i, c := range d.Claims {
		// A name that is newer than the docs then reads as unknown, not as missing.
		if j, dated := d.drafted["version "+c.Name]; dated && c.Kind != "version" {
			d.Claims[i].Since = d.Claims[j].Version
		}
	}
	return d.Draft
}

type drafter struct {
	Draft
	docs    *Docs
	known   known
	entries map[string][]*page
	article string
	drafted map[string]int
	ids     map[string]bool
}

func (d *drafter) line(l articleLine) {
	spots := l.spots()
	for i, s := range spots {
		if d.isName(l, s) {
			spots[i].sure = true
			if !d.known.names[s.name] {
				d.add(l.naming(s))
			}
		}
	}
	stated := append(l.datings(spots), l.defaults(spots)...)
	for _, c := range stated {
		d.add(c)
	}
	d.quotes(l)
	for _, clause := range clauseBreak().Split(l.text, -1) {
		isDrafted := slices.ContainsFunc(stated, func(c Claim) bool { return strings.Contains(markdown.Plain(clause), c.In[0].Excerpt) })
		if kind, at := looseKind(clause); kind != "" && !isDrafted && !l.fenced {
			d.leave(l, kind, around(clause, at))
		}
	}
}

func around(clause string, at int) string {
	before, after := []rune(clause[:at]), []rune(clause[at:])
	return strings.TrimSpace(string(before[max(len(before)-24, 0):]) + string(after[:min(len(after), 36)]))
}

func (d *drafter) leave(l articleLine, kind, words string) {
	d.Unfinished = append(d.Unfinished, Unfinished{reports.Place{File: d.article, Line: l.number, Excerpt: words}, kind})
}

func (d *drafter) add(c Claim) {
	key := c.Kind + " " + c.Name + c.Text
	if d.known.keys[key] || d.known.ignores(c.Name+c.Text) || c.Kind == "quote" && d.known.hasQuote(c.Text) {
		return
	}
	c.In[0].Article = d.article
	if i, drafted := d.drafted[key]; drafted {
		earlier := &d.Claims[i]
		if earlier.Value == c.Value && earlier.Version == c.Version {
			if !slices.ContainsFunc(earlier.In, func(m Mention) bool { return m.Article == d.article }) {
				earlier.In = append(earlier.In, c.In[0])
			}
			return
		}
	}
	c.ID, c.Page = d.newID(c), d.pageOf(c)
	d.drafted[key] = len(d.Claims)
	d.Claims = append(d.Claims, c)
}

// pageOf returns the page that says most about the claim's subject, whatever it says.
func (d *drafter) pageOf(c Claim) string {
	judge := judgeQuote
	if c.Kind != "quote" {
		judge = judgeName
	}
	found, _ := d.docs.elsewhere(c, judge, nil)
	if len(found) == 0 {
		return ""
	}
	fit := func(p *page) []int {
		return []int{
			-strings.Count(p.Slug, "/"), // nested pages are about a side product, such as the SDK
			boolRank(slices.Contains(d.entries["tool "+c.Name], p)),
			boolRank(slices.Contains(d.entries[c.Name], p)),
			boolRank(isPlainWord(c.Name)) * d.affinity(p),
			len(p.entries()), // a reference page has the most
		}
	}
	return slices.MaxFunc(found, func(a, b finding) int { return slices.Compare(fit(a.page), fit(b.page)) }).page.Slug
}

func boolRank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// affinity counts the latest drafts on a page: an everyday word most likely belongs with its neighbours.
func (d *drafter) affinity(p *page) int {
	count := 0
	for _, c := range d.Claims[max(len(d.Claims)-8, 0):] {
		if c.Page == p.Slug {
			count++
		}
	}
	return count
}

var notInID = lazy.Regexp(`[^a-z0-9]+`)

func (d *drafter) newID(c Claim) string {
	stem := strings.ToLower(strings.TrimPrefix(c.Name, "CLAUDE_CODE_") + firstWords(c.Text))
	if stem = strings.Trim(notInID().ReplaceAllString(stem, "-"), "-"); c.Kind != "name" {
		stem += "-" + c.Kind
	}
	id := stem
	for n := 2; d.ids[id]; n++ {
		id = fmt.Sprintf("%s-%d", stem, n)
	}
	d.ids[id] = true
	return id
}

// YAML renders the draft as a registry, with what is unfinished in comments at the end.
func (d Draft) YAML() (string, error) {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(Registry{Claims: d.Claims}); err != nil {
		return "", err
	}
	if err := encoder.Close(); err != nil {
		return "", err
	}
	if len(d.Unfinished) > 0 {
		out.WriteString("\n# Spotted, but these need a person to name the subject:\n")
	}
	for _, u := range d.Unfinished {
		fmt.Fprintf(&out, "#   %s:%d, %s: %q\n", u.File, u.Line, u.Kind, u.Excerpt)
	}
	return out.String(), nil
}
