package pipeline

import (
	"reverify/fetch"
	"reverify/internal/setup"
)

func (in *inputs) readSetup() setup.Setup {
	var articles []string
	for _, claim := range in.registry.Claims {
		for _, mention := range claim.In {
			if !fetch.IsURL(mention.Article) {
				articles = append(articles, mention.Article)
			}
		}
	}
	sources := in.Config.SetupSources(articles)
	sources.Overlay = in.Overlay
	return setup.Read(sources)
}
