package fetch

import (
	"context"
	"errors"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/PuerkitoBio/goquery"

	"reverify/internal/changelog"
)

// Changelog fetches release notes in Markdown from an address or a file.
func (c *Client) Changelog(ctx context.Context, source string) (Document, error) {
	return c.get(ctx, source, func(body, cached string) error {
		if err := vetMarkdown(body, cached); err != nil {
			return err
		}
		if changelog.NewestIn(body) == "" {
			return changelog.ErrEmpty
		}
		return nil
	})
}

// Article fetches a text from an address or a file. HTML becomes Markdown.
func (c *Client) Article(ctx context.Context, source string) (Document, error) {
	doc, err := c.get(ctx, source, func(body, cached string) error {
		if !isHTML(body) {
			return vetMarkdown(body, cached)
		}
		if isCutCopy(body, cached) {
			return errCut
		}
		_, err := mainContent(body)
		return err
	})
	if err == nil && isHTML(doc.Text) {
		doc.Text, err = toMarkdown(doc.Text)
	}
	return doc, err
}

// mainContent drops a site's navigation and scripts.
func mainContent(html string) (*goquery.Selection, error) {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		return nil, err
	}
	page.Find("script, style, noscript, template, svg, nav, footer, form").Remove()
	for _, selector := range []string{"div.article_body", "article", "main", "body"} {
		content := page.Find(selector)
		text := strings.TrimSpace(content.Text())
		if content.Length() == 1 && text != "" && (selector != "body" || content.Find("p, li, td, pre").Length() > 0) {
			return content, nil
		}
	}
	return nil, errors.New("the answer is an HTML shell with no text")
}

func toMarkdown(html string) (string, error) {
	content, err := mainContent(html)
	if err != nil {
		return "", err
	}
	text, err := converter.NewConverter(
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), table.NewTablePlugin()),
	).ConvertNode(content.Get(0))
	return string(text) + "\n", err
}
