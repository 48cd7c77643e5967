package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/reports"
)

// finding is what one passage says about a claim.
type finding struct {
	status  reports.Status
	message string
	got     reports.Value
	passage sentence
	// weight orders the findings of a search: only the heaviest decide.
	weight weight
	// isEntry marks an aside that is the name's entry, and does not give what is claimed.
	isEntry bool
	page    *page
}

type weight int

const (
	// aside does not settle a claim on its own page: a remark about the past, or a line of an example.
	aside weight = iota
	inProse
	inEntry
)

// judge returns what one page says about a claim; nothing, if it is silent.
type judge func(Claim, *page) []finding

// verdict is the outcome of a search.
type verdict struct {
	status   reports.Status
	message  string
	got      reports.Value
	evidence []reports.Evidence
	// passage is the deciding text, to compare with the baseline's.
	passage string
	// next replaces the usual advice.
	next          string
	group         string
	movedTo       string
	needsAllPages bool
}

func unknown(group, message, next string) verdict {
	return verdict{status: reports.Unknown, group: group, message: message, next: next}
}

func unreadPage(p *page) verdict {
	cause := fmt.Sprintf("the page %s was not read: %v", p.Slug, p.failure())
	return unknown(cause, cause, "run again when the page can be read")
}

// search lets the claim's own page decide, and looks elsewhere only if that page is silent.
func (d *Docs) search(c Claim, judge judge) verdict {
	slug := d.Slug(c.Page)
	own := d.pages[slug]
	if isHistoryPage(slug) {
		own = nil
	}
	var asides []finding
	if own != nil {
		if own.failure() != nil {
			return unreadPage(own)
		}
		found := heaviest(own.judged(c, judge))
		if len(found) > 0 && (found[0].weight > aside || strings.Contains(slug, "://")) {
			return combine(found)
		}
		if asides = found; strings.Contains(slug, "://") {
			return missing(c, own)
		}
	}
	if !d.Complete {
		v := unknown("the docs were not read in full", "it is not on its page, and the other pages were not read", "run again when the docs can be read")
		v.needsAllPages = true
		return v
	}
	found, unread := d.elsewhere(c, judge, own)
	if len(asides) > 0 && asides[0].isEntry {
		// The page still has the entry, so only the page that it was split into can add to it.
		found = slices.DeleteFunc(found, func(f finding) bool { return f.weight < inEntry || !isRelated(f.page.Slug, slug) })
	}
	switch {
	case len(found) > 0 && found[0].weight > aside:
		return moved(c, slug, found, asides)
	case len(unread) > 0 && !slices.ContainsFunc(asides, isFail):
		return notProven(unread)
	case len(asides) > 0:
		return combine(asides)
	case len(found) > 0:
		return moved(c, slug, found, nil)
	}
	return missing(c, own)
}

func isFail(f finding) bool { return f.status == reports.Fail }

func notProven(unread []*page) verdict {
	return unknown("not found, but some pages were not read",
		fmt.Sprintf("not found, but %d of the pages were not read, such as %s: %v", len(unread), unread[0].Slug, unread[0].failure()),
		"run again when the pages can be read")
}

func (p *page) judged(c Claim, judge judge) []finding {
	found := judge(c, p)
	for i := range found {
		found[i].page = p
	}
	return found
}

func (d *Docs) elsewhere(c Claim, judge judge, own *page) (found []finding, unread []*page) {
	phrases := c.phrases()
	for _, p := range d.sorted {
		if p == own || p.Err == nil && !p.mayHold(phrases) {
			continue
		}
		if p.failure() != nil {
			unread = append(unread, p)
			continue
		}
		found = append(found, p.judged(c, judge)...)
	}
	found = heaviest(found)
	// A page that was split keeps its stem: settings became settings-reference.
	related := slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return !isRelated(f.page.Slug, d.Slug(c.Page)) })
	if len(related) > 0 {
		return related, unread
	}
	return found, unread
}

func isRelated(a, b string) bool {
	return a != "" && b != "" && (strings.HasPrefix(a, b+"-") || strings.HasPrefix(a, b+"/") || strings.HasPrefix(b, a+"-"))
}

// phrases returns the squashed words that a page must have to bear on the claim.
func (c Claim) phrases() []string {
	before, after, _ := strings.Cut(c.Text, "{}")
	name := c.Name
	if !strings.Contains(name, " ") {
		name = lastPart(name)
	}
	var all []string
	for _, phrase := range append([]string{name, before, after, c.Row, c.Column}, c.Items...) {
		if phrase = squash(phrase); phrase != "" {
			all = append(all, phrase)
		}
	}
	return all
}

func heaviest(found []finding) []finding {
	top := aside
	for _, f := range found {
		top = max(top, f.weight)
	}
	return slices.DeleteFunc(found, func(f finding) bool { return f.weight < top })
}

const maxEvidence = 4

// combine gives review when the deciding passages disagree.
func combine(found []finding) verdict {
	first := found[0]
	v := verdict{status: first.status, message: first.message, got: first.got, passage: first.passage.text}
	v.evidence = append(v.evidence, first.evidence())
	for _, f := range found[1:] {
		if f.status == first.status || len(v.evidence) == maxEvidence {
			continue
		}
		v.evidence = append(v.evidence, f.evidence())
		if v.status = reports.Review; f.status == reports.Pass || first.status == reports.Pass {
			v.message, v.got = "the docs have passages that disagree", reports.Value{}
			v.next = "read them; if one is about something else, narrow the claim with page or section"
		}
	}
	return v
}

func (f finding) evidence() reports.Evidence {
	return reports.Evidence{Source: f.page.Slug, Line: f.passage.line, Text: f.passage.text, URL: f.page.URL}
}

// moved judges by other pages than the claim's own, where the same word may be another thing.
func moved(c Claim, slug string, found, asides []finding) verdict {
	if found[0].weight < inEntry && slices.ContainsFunc(asides, isFail) {
		return combine(append(asides, found...))
	}
	v := combine(found)
	now := found[0].page.Slug
	if slug == "" {
		return v
	}
	isEveryday := isPlainWord(c.Name) && c.Name == strings.ToLower(c.Name) ||
		len(c.Items) > 0 && found[0].weight < inEntry && !slices.ContainsFunc(c.Items, isIdentifier)
	if isEveryday && !isRelated(now, slug) {
		v.status, v.message = reports.Review, fmt.Sprintf("it is no longer on %s; %s uses the same words, perhaps for something else", slug, now)
		v.next = "if it is the same thing, set page: " + now
		return v
	}
	v.message, v.movedTo = fmt.Sprintf("%s (now on %s, not %s)", v.message, now, slug), now
	return v
}
