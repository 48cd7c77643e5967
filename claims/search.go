package claims

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/reports"
)

// reader returns what one page says about a claim; nothing, if it is silent.
type reader func(Claim, *docpage.Page) []reading

func (read reader) on(c Claim, p *docpage.Page) []reading {
	found := read(c, p)
	for i := range found {
		found[i].page = p
	}
	return found
}

// search lets the claim's own page decide, and looks elsewhere only if that page is silent.
// notFound is the message for a claim that no passage bears on.
func (d *Docs) search(c Claim, read reader, notFound string) verdict {
	own := d.cited(c)
	var onOwn []reading
	if own != nil {
		if own.Err() != nil {
			cause := fmt.Sprintf("the page %s was not read: %v", own.Slug, own.Err())
			return unknown(cause, cause, "run again when the page can be read")
		}
		onOwn = heaviest(read.on(c, own))
		isElsewhere := strings.Contains(own.Slug, "://") // on another site, for which the docs cannot stand in
		switch {
		case len(onOwn) > 0 && (onOwn[0].weight > inPassing || isElsewhere):
			return combine(onOwn)
		case isElsewhere:
			return missing(c, own, notFound)
		}
	}
	if !d.Complete {
		v := unknown("the docs were not read in full", "it is not on its page, and the other pages were not read",
			"run again when the docs can be read")
		v.needsAllPages = true
		return v
	}
	found, unread := d.elsewhere(c, read, own)
	if len(onOwn) > 0 && onOwn[0].isSilentEntry {
		// The page still has the entry, so only the page that it was split into can add to it.
		found = slices.DeleteFunc(found, func(r reading) bool {
			return r.weight < inEntry || !isRelated(r.page.Slug, own.Slug)
		})
	}
	switch {
	case len(found) > 0 && found[0].weight > inPassing:
		return moved(c, d.Slug(c.Page), found, onOwn)
	case len(unread) > 0 && !slices.ContainsFunc(onOwn, isFail):
		return notProven(unread)
	case len(onOwn) > 0:
		return combine(onOwn)
	case len(found) > 0:
		return moved(c, d.Slug(c.Page), found, nil)
	}
	return missing(c, own, notFound)
}

func notProven(unread []*docpage.Page) verdict {
	message := fmt.Sprintf("not found, but %d of the pages were not read, such as %s: %v",
		len(unread), unread[0].Slug, unread[0].Err())
	return unknown("not found, but some pages were not read", message, "run again when the pages can be read")
}

func (d *Docs) elsewhere(c Claim, read reader, own *docpage.Page) (found []reading, unread []*docpage.Page) {
	phrases := c.phrases()
	for _, p := range d.sorted {
		switch {
		case p == own || !p.MayHold(phrases...):
		case p.Err() != nil:
			unread = append(unread, p)
		default:
			found = append(found, read.on(c, p)...)
		}
	}
	found = heaviest(found)
	related := slices.DeleteFunc(slices.Clone(found), func(r reading) bool {
		return !isRelated(r.page.Slug, d.Slug(c.Page))
	})
	if len(related) > 0 {
		return related, unread
	}
	return found, unread
}

// isRelated is true of a page that was split off another, and kept its stem: settings and settings-reference.
func isRelated(a, b string) bool {
	hasStem := strings.HasPrefix(a, b+"-") || strings.HasPrefix(a, b+"/") || strings.HasPrefix(b, a+"-")
	return a != "" && b != "" && hasStem
}

// phrases returns the squashed words that a page must have to bear on the claim.
func (c Claim) phrases() []string {
	before, after, _ := strings.Cut(c.Text, "{}")
	name := c.Name
	if !strings.Contains(name, " ") {
		name = names.LastPart(name)
	}
	all := append([]string{name, before, after, c.Row, c.Column}, c.Items...)
	for i, phrase := range all {
		all[i] = docpage.Squash(phrase)
	}
	return all
}

// moved judges by other pages than the claim's own, where the same word may be another thing.
func moved(c Claim, slug string, found, onOwn []reading) verdict {
	if found[0].weight < inEntry && slices.ContainsFunc(onOwn, func(r reading) bool { return r.doubtsName }) {
		return combine(append(onOwn, found...))
	}
	v, now := combine(found), found[0].page.Slug
	if slug == "" {
		return v
	}
	areEveryday := len(c.Items) > 0 && found[0].weight < inEntry && !slices.ContainsFunc(c.Items, english.LooksLikeName)
	if (english.IsEveryday(c.Name) || areEveryday) && !isRelated(now, slug) {
		v.status, v.next = reports.Review, "if it is the same thing, set page: "+now
		v.message = fmt.Sprintf("it is no longer on %s; %s uses the same words, perhaps for something else", slug, now)
		return v
	}
	v.message, v.movedTo = fmt.Sprintf("%s (now on %s, not %s)", v.message, now, slug), now
	return v
}

// missing reports a claim that no passage bears on. What is similar is a suggestion, never a confirmation.
func missing(c Claim, own *docpage.Page, message string) verdict {
	v := verdict{status: reports.Review, message: message, isSilent: true}
	if c.Name != "" {
		v.next = "if it is gone, correct the article and the claim; if it is newer than the docs, give the claim a since"
	} else {
		v.next = "the article may be right: find what the docs say now, and give the claim those words"
	}
	switch {
	case own == nil:
	case c.Name != "":
		if e, found := own.NearestEntry(c.Name); found {
			v.message += fmt.Sprintf("; the likely new name is `%s`", e.Name)
			v.evidence = append(v.evidence, reading{passage: e.Passage(), page: own}.evidence())
		}
	default:
		if s, found := own.NearestSentence(strings.Join(append([]string{c.Text, c.Row, c.Column}, c.Items...), " ")); found {
			v.message += "; the nearest sentence is shown"
			v.evidence, v.passage = append(v.evidence, reading{passage: s, page: own}.evidence()), s.Text
		}
	}
	return v
}
