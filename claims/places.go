package claims

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"reverify/reports"
)

// article is a text without spacing and markup, so that an excerpt is found however it is wrapped.
type article struct {
	text       string
	lineStarts []int
}

func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("`*\\\"'‘’“”", r) {
			return -1
		}
		return r
	}, text)
}

func newArticle(text string) article {
	var out strings.Builder
	var a article
	for line := range strings.Lines(text) {
		a.lineStarts = append(a.lineStarts, out.Len())
		out.WriteString(bare(line))
	}
	a.text = out.String()
	return a
}

const maxPlaces = 20

// lines returns each line on which the excerpt starts. "20" is not found in "200".
func (a article) lines(excerpt string) []int {
	want := bare(excerpt)
	var lines []int
	for from := 0; want != "" && len(lines) < maxPlaces; {
		i := strings.Index(a.text[from:], want)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(want)
		_, endsLine := slices.BinarySearch(a.lineStarts, end)
		if endsLine || !isDigitAt(a.text, end-1) || !isDigitAt(a.text, end) {
			line, _ := slices.BinarySearch(a.lineStarts, start+1)
			lines = append(lines, line)
		}
		from = end
	}
	return slices.Compact(lines)
}

func (k *Checker) article(name string) article {
	build, _ := k.articles.LoadOrStore(name, sync.OnceValue(func() article { return newArticle(k.Articles[name].Text) }))
	return build.(func() article)()
}

// locate adds the places to edit. A claim that its article no longer makes does not pass.
func (k *Checker) locate(c Claim, result *reports.Result) {
	for _, mention := range c.In {
		source, given := k.Articles[mention.Article]
		place := reports.Place{File: mention.Article, Excerpt: mention.Excerpt}
		if !given || source.Err != nil {
			result.Places = append(result.Places, place)
			if result.Status == reports.Pass {
				result.Status, result.Noted, result.Group = reports.Unknown, false, "the docs agree, but "+mention.Article+" was not read"
				result.Message = fmt.Sprintf("%s, but %s was not read: %v", result.Message, mention.Article, source.Err)
				result.Next = "check the article's path or address in the registry"
			}
			continue
		}
		lines := k.article(mention.Article).lines(mention.Excerpt)
		for _, place.Line = range lines {
			result.Places = append(result.Places, place)
		}
		if len(lines) > 0 {
			continue
		}
		result.Places = append(result.Places, place)
		if mention.Excerpt != "" && result.Status != reports.Skipped {
			result.Message += fmt.Sprintf("; the excerpt %q is no longer in %s", mention.Excerpt, mention.Article)
			if !result.Status.IsFinding() {
				result.Status, result.Noted, result.Group = reports.Review, false, ""
				result.Next = "see what the article says now, and update or remove the claim"
			}
		}
	}
}
