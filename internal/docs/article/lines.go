package article

import (
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/base/sentence"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

var (
	asciiWord  = lazy.Regexp(`(?:--|/)?[A-Za-z][A-Za-z0-9_]*(?:[-.:][A-Za-z0-9_]+)*`)
	webAddress = lazy.Regexp(`https?://[!-'*-~]+|\]\([!-~]+?\)`)
	// quotedWords is an English run in quote marks.
	quotedWords = lazy.Regexp(`["“「]((?:[^"“”「」\p{Han} ]+ ){3,}[^"“”「」\p{Han} ]+)["”」]`)
	quoteCue    = lazy.Regexp(`(?i)原文|原话|写明|官方|出处|文档|\b(?:docs?|documentation|official|reference|guide|says?|states?)\b`)
)

// Line is a line of an article, with its escapes and addresses out of the way.
type Line struct {
	Number int
	Text   string
	// Links has the addresses that the line had.
	Links  []string
	Fenced bool
}

// Lines leaves out front matter, which is the author's own metadata.
func Lines(text string) []Line {
	source := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	for i, line := range source {
		source[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	start := 0
	if source[0] == "---" {
		start = slices.Index(source[1:], "---") + 2
	}
	var lines []Line
	fenced := false
	for i := start; i < len(source); i++ {
		l := Line{Number: i + 1, Text: strings.ReplaceAll(source[i], `\_`, "_"), Fenced: fenced}
		if strings.HasPrefix(strings.TrimSpace(l.Text), "```") {
			fenced = !fenced
			continue
		}
		if scan.Contains(l.Text, "://", "](") {
			for _, link := range webAddress().FindAllString(l.Text, -1) {
				l.Links = append(l.Links, strings.Trim(link, "]().,;>"))
			}
			l.Text = webAddress().ReplaceAllString(l.Text, " ")
		}
		lines = append(lines, l)
	}
	return lines
}

// Sentences returns the line's sentences, cut at semicolons too, as lines of their own. Code has none.
func (l Line) Sentences() []Line {
	if l.Fenced {
		return nil
	}
	var all []Line
	for _, s := range sentence.Split(l.Text) {
		for part := range strings.SplitSeq(strings.ReplaceAll(s, "; ", "；"), "；") {
			all = append(all, Line{Number: l.Number, Text: part, Links: l.Links})
		}
	}
	return all
}

// Word is a word of an article that may be a name of Claude Code's.
type Word struct {
	Name       string
	Start, End int // in its line
	// IsName is set for a shape that is hardly ever prose.
	IsName bool
}

// Words returns the line's words in Latin letters, except folders and shell variables.
func (l Line) Words() []Word {
	var words []Word
	for _, at := range asciiWord().FindAllStringIndex(l.Text, -1) {
		start, end := at[0], at[1]
		if l.Text[start] == '/' && !names.StandsAlone(l.Text, start, end) {
			before := l.Text[:start]
			if strings.Contains(before[strings.LastIndexAny(before, " `(")+1:], "~") {
				continue
			}
			start++ // the second of "Edit/Write", or a folder
		}
		name := l.Text[start:end]
		inPath := name[0] == '/' && strings.HasPrefix(l.Text[end:], "/") || strings.HasSuffix(l.Text[:start], "$")
		if !inPath {
			words = append(words, Word{name, start, end, !english.IsPlainWord(name) && english.LooksLikeName(name)})
		}
	}
	return words
}

// Quotations returns the English runs in quote marks that the line gives as someone's words.
func (l Line) Quotations() []string {
	if l.Fenced || !strings.ContainsAny(l.Text, `"“「`) || !quoteCue().MatchString(l.Text) {
		return nil
	}
	var quotes []string
	for _, match := range quotedWords().FindAllStringSubmatch(l.Text, -1) {
		quotes = append(quotes, markdown.Plain(match[1]))
	}
	return quotes
}

var (
	// bareRun is four or more English words in a row, as Chinese prose quotes them without marks.
	bareRun = lazy.Regexp(`[A-Z][\w’',-]*(?: [\w’',./()-]+){3,}`)
	docsCue = lazy.Regexp(`(?i)(?:文档|\b(?:docs?|documentation)\b)[^。；“”"]{0,30}$`)
	titles  = lazy.Regexp(`《[^》]*》|\[[^\]]*\]`)
)

// CreditsDocs reports whether the line says that one of its quotations is from the docs.
func (l Line) CreditsDocs(quotation string) bool {
	before, after, _ := strings.Cut(markdown.Plain(l.Text), quotation)
	return docsCue().MatchString(strings.TrimRight(before, `"“「`)) ||
		strings.Contains(after[:min(len(after), 24)], "官方文档")
}

// BareQuotations returns the English runs of a Chinese line that may be quoted without marks or without a source,
// and are no titles.
func (l Line) BareQuotations() []string {
	if l.Fenced || !l.IsChinese() {
		return nil
	}
	var runs []string
	if !quoteCue().MatchString(l.Text) {
		for _, match := range quotedWords().FindAllStringSubmatch(l.Text, -1) {
			runs = append(runs, markdown.Plain(match[1]))
		}
		return runs
	}
	text := titles().ReplaceAllString(quotedWords().ReplaceAllString(markdown.Plain(l.Text), "“”"), "")
	for _, at := range bareRun().FindAllStringIndex(text, -1) {
		run := text[at[0]:at[1]]
		isTitle := docsCue().MatchString(text[max(at[0]-8, 0):at[0]]) ||
			strings.Contains(run, "Claude Code ") && strings.Count(run, " ") < 7
		if !isTitle {
			runs = append(runs, run)
		}
	}
	return runs
}

// IsChinese reports whether the line has any Chinese.
func (l Line) IsChinese() bool {
	return strings.ContainsFunc(l.Text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// Around returns the words near an offset, to show where a statement is.
func (l Line) Around(at int) string {
	before, after := []rune(l.Text[:at]), []rune(l.Text[at:])
	return strings.TrimSpace(string(before[max(len(before)-24, 0):]) + string(after[:min(len(after), 36)]))
}
