package claims

import (
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
)

var (
	// bareRun is four or more English words in a row, as Chinese prose quotes them without marks.
	bareRun = lazy.Regexp(`[A-Z][\w’',-]*(?: [\w’',./()-]+){3,}`)
	docsCue = lazy.Regexp(`(?i)(?:文档|\b(?:docs?|documentation)\b)[^。；“”"]{0,30}$`)
	titles  = lazy.Regexp(`《[^》]*》|\[[^\]]*\]`)
)

// quotes drafts a quotation that the docs have, or that the article says they have.
func (d *drafter) quotes(l articleLine) {
	marked := l.quotations()
	unmarked := l.text
	for _, text := range marked {
		c := Claim{Kind: "quote", Text: text, In: excerpt(firstWords(text))}
		before, after, _ := strings.Cut(markdown.Plain(l.text), text)
		unmarked = strings.Replace(markdown.Plain(unmarked), text, "", 1)
		if d.pageOf(c) != "" || docsCue().MatchString(strings.TrimRight(before, `"“「`)) || strings.Contains(after[:min(len(after), 24)], "官方文档") {
			d.add(c)
		} else if !d.known.hasQuote(text) {
			d.leave(l, "quote, perhaps from another source", firstWords(text))
		}
	}
	if l.fenced || !hasChinese(l.text) || !quoteCue().MatchString(l.text) {
		return
	}
	unmarked = titles().ReplaceAllString(unmarked, "")
	for _, at := range bareRun().FindAllStringIndex(unmarked, -1) {
		text := unmarked[at[0]:at[1]]
		isTitle := docsCue().MatchString(unmarked[max(at[0]-8, 0):at[0]]) || strings.Contains(text, "Claude Code ") && strings.Count(text, " ") < 7
		if c := (Claim{Kind: "quote", Text: text, In: excerpt(firstWords(text))}); !isTitle && d.pageOf(c) != "" {
			d.add(c)
		}
	}
}

func firstWords(text string) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(len(words), 4)], " ")
}
