package article

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

const price = `(\d+(?:\.\d+)?)`

var (
	aliasCue = lazy.Regexp(`别名|指向|(?i)\balias|\b(?:resolves?|points?|maps?) to\b`)
	prices   = lazy.Regexp(`\$` + price + ` ?/ ?\$` + price + `|` + price + `/` + price + ` ?美元` +
		`|输入 ?` + price + ` ?美元[、，]输出 ?` + price + ` ?美元` +
		`|\$` + price + ` [^$]{0,30}input[^$]{0,40}\$` + price + ` [^$]{0,30}output`)
	defaultEffort = lazy.Regexp("(?:默认(?: ?effort ?)?[是为]? ?|(?i:defaults to|default effort(?: level)? (?:is|of)) )" +
		"`?(low|medium|high|xhigh|max)\\b")
)

// models finds the mentions such as "Opus 5.5".
func (l Line) models() []names.Mention { return names.UsualFamilies().Models(l.Text) }

// Newest has the latest version of each family of models that an article names. That is the one behind the alias.
type Newest map[string]string

// NewestModels reads a whole article.
func NewestModels(lines []Line) Newest {
	newest := Newest{}
	for _, l := range lines {
		for _, m := range l.models() {
			if release.Compare(m.Version, newest[m.Family]) > 0 {
				newest[m.Family] = m.Version
			}
		}
	}
	return newest
}

// AliasFacts returns what a sentence says of an alias's model, price or default effort. Each name is a probe fact.
func (l Line) AliasFacts(newest Newest) []Statement {
	models := l.models()
	if len(models) == 0 {
		return nil
	}
	var all []Statement
	for _, m := range models {
		const reach = 50 // bytes between the alias and its model
		near := l.Text[max(m.Start-reach, 0):min(m.End+reach, len(l.Text))]
		fact := "alias." + m.Family + ".model"
		isNamed := names.Has(l.Text, m.Family) && aliasCue().MatchString(near)
		isNew := !slices.ContainsFunc(all, func(s Statement) bool { return s.Name == fact })
		if isNamed && isNew && m.Version == newest[m.Family] && !IsPast(l.Text[:m.Start]) {
			all = append(all, Statement{fact, m.ID(), l.lead(m.Start, m.End)})
		}
	}
	// A price or an effort is that of the model named last before it.
	add := func(at []int, aspect, value string) {
		after := slices.IndexFunc(append(models, names.Mention{End: len(l.Text) + 1}), func(m names.Mention) bool { return m.End > at[0] })
		if after == 0 || isOwn(l.Text[:at[0]]) || IsPast(l.Text[:at[0]]) {
			return
		}
		if m := models[after-1]; m.Version == newest[m.Family] {
			all = append(all, Statement{"alias." + m.Family + "." + aspect, value, l.lead(at[0], at[1])})
		}
	}
	for _, at := range prices().FindAllStringIndex(l.Text, -1) {
		figures := strings.Fields(strings.Join(prices().FindStringSubmatch(l.Text[at[0]:at[1]])[1:], " "))
		add(at, "price", "$"+figures[0]+"/$"+figures[1])
	}
	for _, at := range defaultEffort().FindAllStringSubmatchIndex(l.Text, -1) {
		add(at, "effort", l.Text[at[2]:at[3]])
	}
	return all
}

// lead returns those words with a few characters before them, from the start of a word.
func (l Line) lead(start, end int) string {
	before := []rune(l.Text[:start])
	from := max(len(before)-5, 0)
	for from > 0 && before[from-1] > ' ' && before[from-1] < 0x80 {
		from--
	}
	return excerpt(string(before[from:]) + l.Text[start:end])
}

// modelSources has the words for each source of a subagent's model, by the name that the probe gives it.
var modelSources = []struct {
	name  string
	words []string
}{
	{"variable", []string{"CLAUDE_CODE_SUBAGENT_MODEL"}},
	{"definition", []string{"定义", "文件", "definition", "frontmatter"}},
	{"call", []string{"调用", "call", "invocation"}},
	{"session", []string{"主会话", "主对话", "session", "main conversation"}},
}

// ModelOrder returns the sources of a subagent's model, if the sentence lists all of them as an order.
func (l Line) ModelOrder() (items []string, words string) {
	cue := looseOrder().FindStringIndex(l.Text)
	if cue == nil || IsPast(l.Text[:cue[0]]) {
		return nil, ""
	}
	for _, part := range english.Split(l.Text[cue[1]:], "、", "，", ", ", " > ", "→") {
		for _, source := range modelSources {
			if slices.ContainsFunc(source.words, func(word string) bool { return strings.Contains(part.Text, word) }) {
				items = append(items, source.name)
				break
			}
		}
	}
	if len(items) != len(modelSources) || len(slices.Compact(slices.Sorted(slices.Values(items)))) != len(items) {
		return nil, ""
	}
	return items, l.lead(cue[0], cue[1])
}
