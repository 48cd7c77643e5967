package claims

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"reverify/internal/docs/article"
	"reverify/reports"
)

func (k *Checker) index(name string) article.Index {
	build := sync.OnceValue(func() article.Index { return article.NewIndex(k.Articles[name].Text) })
	shared, _ := k.articles.LoadOrStore(name, build)
	return shared.(func() article.Index)()
}

// locate adds the places to edit. A claim that its article no longer makes does not pass.
func (k *Checker) locate(c Claim, result *reports.Result) {
	for _, mention := range c.In {
		source, given := k.Articles[mention.Article]
		place := reports.Place{File: mention.Article, Excerpt: mention.Excerpt}
		if !given || source.Err != nil {
			result.Places = append(result.Places, place)
			if result.Status == reports.Pass {
				result.Status, result.Noted = reports.Unknown, false
				result.Group = "the docs agree, but " + mention.Article + " was not read"
				result.Message = fmt.Sprintf("%s, but %s was not read: %v", result.Message, mention.Article,
					cmp.Or(source.Err, errors.New("it was not given")))
				result.Next = "check the article's path or address in the registry"
			}
			continue
		}
		lines := k.index(mention.Article).Lines(mention.Excerpt)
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
