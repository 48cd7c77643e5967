package claims

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/reports"
)

// spot is a word of an article that may be a name of Claude Code's.
type spot struct {
	name       string
	start, end int // in its line
	// sure is set for shapes that are hardly ever prose: a variable, a key, a flag or a command.
	sure bool
}

var (
	asciiWord  = lazy.Regexp(`(?:--|/)?[A-Za-z][A-Za-z0-9_]*(?:[-.:][A-Za-z0-9_]+)*`)
	sureName   = lazy.Regexp(`^(?:--[a-z][a-z0-9A-Z-]+|/[a-z][a-z0-9-]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|(?:[a-z]+\.)*[a-z]{2,}(?:[A-Z][a-z0-9]+)+[A-Z]*|[a-z]+(?:_[a-z0-9]+)+)$`)
	webAddress = lazy.Regexp(`https?://[!-~]+|\]\([!-~]+?\)`)
	// quotedWords is an English run in quote marks.
	quotedWords = lazy.Regexp(`["“「]((?:[^"“”「」\p{Han} ]+ ){3,}[^"“”「」\p{Han} ]+)["”」]`)
	quoteCue    = lazy.Regexp(`(?i)原文|原话|写明|官方|出处|文档|\b(?:docs?|documentation|official|reference|guide|says?|states?)\b`)
)

// articleLine is a line with its escapes and addresses out of the way.
type articleLine struct {
	number int
	text   string
	fenced bool
}

func articleLines(text string) []articleLine {
	var lines []articleLine
	fenced := false
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
			continue
		}
		if strings.Contains(line, "://") || strings.Contains(line, "](") {
			line = webAddress().ReplaceAllString(line, " ")
		}
		lines = append(lines, articleLine{i + 1, strings.ReplaceAll(line, `\_`, "_"), fenced})
	}
	return lines
}

func (l articleLine) spots() []spot {
	var spots []spot
	for _, at := range asciiWord().FindAllStringIndex(l.text, -1) {
		start, end := at[0], at[1]
		if l.text[start] == '/' && !standsAlone(l.text, start, end) {
			start++ // the second of "Edit/Write", or a folder
			if before := l.text[:start-1]; strings.ContainsAny(before[strings.LastIndexAny(before, " `(")+1:], "~") {
				continue
			}
		}
		name := l.text[start:end]
		inPath := name[0] == '/' && strings.HasPrefix(l.text[end:], "/") || strings.HasSuffix(l.text[:start], "$")
		if !inPath {
			mayBeSure := strings.ContainsAny(name, "_/-") || name != strings.ToLower(name) && name[0] >= 'a'
			spots = append(spots, spot{name, start, end, mayBeSure && sureName().MatchString(name)})
		}
	}
	return spots
}

// quotations returns the English runs that a line gives as someone's words.
func (l articleLine) quotations() []string {
	if l.fenced || !strings.ContainsAny(l.text, `"“「`) || !quoteCue().MatchString(l.text) {
		return nil
	}
	var quotes []string
	for _, match := range quotedWords().FindAllStringSubmatch(l.text, -1) {
		quotes = append(quotes, markdown.Plain(match[1]))
	}
	return quotes
}

func hasChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= '\u2e80' && unicode.Is(unicode.Han, r) })
}

// known is what a registry already covers or ignores.
type known struct {
	names  map[string]bool
	keys   map[string]bool // kind and name
	quotes []string
	ignore []string
}

func (r Registry) known() known {
	k := known{names: map[string]bool{}, keys: map[string]bool{}, ignore: r.Ignore}
	for _, c := range r.Claims {
		k.add(c)
	}
	return k
}

func (k *known) add(c Claim) {
	k.keys[c.Kind+" "+c.Name] = true
	for _, name := range slices.Concat([]string{c.Name, lastPart(c.Name), c.Row}, c.Items, c.Values) {
		k.names[name] = true
	}
	if c.Kind == "quote" {
		k.quotes = append(k.quotes, fold(c.Text))
	}
}

func (k known) ignores(text string) bool {
	return slices.ContainsFunc(k.ignore, func(pattern string) bool {
		matches, _ := path.Match(pattern, text)
		return matches || pattern == text
	})
}

// hasQuote accepts a claim that pins part of the quotation.
func (k known) hasQuote(text string) bool {
	words := fold(text)
	return slices.ContainsFunc(k.quotes, func(pinned string) bool { return strings.Contains(words, pinned) || strings.Contains(pinned, words) })
}

// Coverage lists the names and quotations of an article that have no claim, so that a clean run does not overstate.
func (r Registry) Coverage(article Page) reports.Coverage {
	k := r.known()
	coverage := reports.Coverage{Article: article.Slug, Unregistered: []string{}}
	seen := map[string]bool{}
	count := func(mention string, registered func(string) bool) {
		if seen[mention] {
			return
		}
		if seen[mention] = true; k.ignores(mention) {
			return
		}
		if coverage.Mentions++; !registered(mention) {
			coverage.Unregistered = append(coverage.Unregistered, mention)
		}
	}
	for _, line := range articleLines(article.Text) {
		spots := line.spots()
		for _, s := range spots {
			if s.sure && !line.fenced {
				count(s.name, func(name string) bool { return k.names[name] })
			}
		}
		for _, c := range line.datings(spots) {
			count(c.Name+" "+c.Version, func(string) bool { return k.keys["version "+c.Name] || k.ignores(c.Name) })
		}
		for _, quote := range line.quotations() {
			count(quote, k.hasQuote)
		}
	}
	slices.SortFunc(coverage.Unregistered, cmp.Compare)
	return coverage
}
