package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/docs/article"
	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

// Draft is what Suggest found.
type Draft struct {
	Claims []Claim
	// Names has the claims that only say that a name exists. A run checks the names in a setup's files without them.
	Names []Claim
	// Unfinished lists the statements that a person must turn into claims.
	Unfinished []Unfinished
}

// Unfinished is a checkable statement whose subject or source is not clear from its words.
type Unfinished struct {
	reports.Place
	Kind string
}

// Suggest drafts claims for what the articles say and the registry lacks. Every value
// comes from the article, so that a draft can fail; the docs give only the page and a figure's words.
func Suggest(articles []Page, registry Registry, docs *Docs) Draft {
	d := drafter{docs: docs, has: registry.covered(), ids: map[string]bool{}, drafted: map[string]int{}}
	d.documented, d.amounts = docs.codeEntries(), map[*docpage.Page][]candidate{}
	for _, c := range registry.Claims {
		d.ids[c.ID] = true
	}
	for _, text := range articles {
		lines := article.Lines(text.Text)
		d.article, d.models, d.cited = text.Slug, article.NewestModels(lines), d.pagesCited(lines...)
		for i, line := range lines {
			if joined, isList := article.WithNumberedList(lines[i:]); isList {
				d.lists(joined)
			}
			d.line(line)
		}
	}
	draft := Draft{Unfinished: d.unfinished}
	for _, c := range d.claims {
		// A name that is newer than the docs then reads as unknown, not as missing.
		if i, dated := d.drafted[Claim{Kind: "version", Name: c.Name}.key()]; dated && c.Kind != "version" {
			c.Since = d.claims[i].Version
		}
		if c.Kind == "name" && !c.Absent {
			draft.Names = append(draft.Names, c)
		} else {
			draft.Claims = append(draft.Claims, c)
		}
	}
	return draft
}

type drafter struct {
	docs       *Docs
	has        covered
	documented codeEntries
	amounts    map[*docpage.Page][]candidate

	// article is the one being read, with the newest models that it names and the pages that it cites.
	article string
	models  article.Newest
	cited   []*docpage.Page

	claims     []Claim
	unfinished []Unfinished
	drafted    map[string]int // by key
	ids        map[string]bool
	// stated counts the statements that were read, whether or not they needed a new claim.
	stated int
}

func (d *drafter) line(l article.Line) {
	for _, s := range d.names(l) {
		if stated, isAbsent := l.Absence(s); isAbsent {
			d.add(Claim{Kind: "name", Name: s.Name, Absent: true}, stated.Excerpt)
		} else if !d.has.names[s.Name] {
			d.add(Claim{Kind: "name", Name: s.Name}, l.Naming(s).Excerpt)
		}
	}
	for _, s := range l.Sentences() {
		before := d.stated
		d.statements(s)
		if d.stated == before {
			d.change(s)
		}
		d.lists(s)
		d.figures(s, l)
		if kind, at := s.LooseKind(); kind != "" && d.stated == before {
			d.leave(l, kind, s.Around(at))
		}
	}
	d.quotes(l)
}

func firstWords(text string) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(len(words), 4)], " ")
}

func (d *drafter) leave(l article.Line, kind, words string) {
	d.unfinished = append(d.unfinished, Unfinished{reports.Place{File: d.article, Line: l.Number, Excerpt: words}, kind})
}

// add joins a statement that was made before to its claim, as one more place.
func (d *drafter) add(c Claim, excerpt string) {
	d.stated++
	if d.has.keys[c.key()] || d.has.ignores(c.Name+c.Fact+c.Text) {
		return
	}
	place := Mention{Article: d.article, Excerpt: excerpt}
	if i, drafted := d.drafted[c.key()]; drafted {
		earlier := &d.claims[i]
		if earlier.want().String() == c.want().String() {
			isListed := func(m Mention) bool { return m == place || c.Kind == "name" && m.Article == d.article }
			if !slices.ContainsFunc(earlier.In, isListed) {
				earlier.In = append(earlier.In, place)
			}
			return
		}
	}
	if c.Page == "" && c.Kind != "observed" && c.Kind != "quote" {
		c.Page = d.pageOf(c)
	}
	c.ID, c.In = d.newID(c), []Mention{place}
	d.drafted[c.key()] = len(d.claims)
	d.claims = append(d.claims, c)
}

func (d *drafter) newID(c Claim) string {
	about := strings.TrimPrefix(c.Name, "CLAUDE_CODE_") + cmp.Or(c.Fact, strings.Join(c.Items, " "))
	words := english.NameWords(strings.ToLower(firstWords(about) + firstWords(strings.Replace(c.Text, "{}", "", 1))))
	if c.Kind != "name" && c.Kind != "observed" {
		words = append(words, c.Kind)
	}
	stem := strings.Join(words, "-")
	id := stem
	for n := 2; d.ids[id]; n++ {
		id = fmt.Sprintf("%s-%d", stem, n)
	}
	d.ids[id] = true
	return id
}

// YAML renders the draft's Claims as a registry, with what is unfinished in comments at the end.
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
