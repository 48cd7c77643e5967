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
	prices   = lazy.Regexp(`\$` + price + `(?: ?/ ?|(?: ?/ ?MTok)? *\| *)\$` + price + `|` + price + `/` + price + ` ?美元` +
		`|输入 ?` + price + ` ?美元[、，]输出 ?` + price + ` ?美元` +
		`|\$` + price + ` [^$]{0,30}input[^$]{0,40}\$` + price + ` [^$]{0,30}output`)
	pricedWord    = lazy.Regexp("([A-Za-z]+)[`*| :(（]+(?:is |costs |at )?\\$\\d")
	replacing     = lazy.Regexp(`改写|改为|换成|(?i:\b(?:becomes|rewritten|migrated|replaced)\b)`)
	joint         = lazy.Regexp("^[`*]* ?(?:[(（=:→—-]|->|is|uses|is now)[ `*]*(?:Claude )?$")
	currentBefore = lazy.Regexp(`(?:(?i:\b(?:latest|newest|current|default)(?: \w+)? models?(?: is)?|\bthe (?:latest|newest)` +
		`|\bcurrently|\bdefaults to)|(?:最新|当前|默认)的?(?:模型)?[是为]?)[*:：,( ` + "`" + `]*(?:Claude )?$`)
	currentAfter = lazy.Regexp(`^[*` + "`" + ` ]*(?:(?i:by default|\((?:the )?(?:latest|newest|current|default)(?: model)?[,)]` +
		`|is (?:now )?(?:the|its|[A-Z]\w+'s) (?:latest|newest|current|default) (?:\w+ )?model)|是[^，。]{0,12}(?:最新|默认)的?模型)`)
	defaultEffort = lazy.Regexp("(?:默认(?: ?effort ?)?[是为]? ?|(?i:defaults to|default effort(?: level)? (?:is|of)) )" +
		"`?(low|medium|high|xhigh|max)\\b")
)

// models finds the mentions such as "Opus 5.5".
func (l Line) models() []names.Mention { return names.UsualFamilies().Models(l.Text) }

// Newest has the latest version of each family of models that an article names. That is the one behind the alias.
type Newest map[string]string

// NewestModels reads a whole article, for the usual families and those learned from a build.
func NewestModels(lines []Line, learned ...string) Newest {
	newest, families := Newest{}, append(names.UsualFamilies(), learned...)
	for _, l := range lines {
		for _, m := range families.Models(l.Text) {
			if release.Compare(m.Version, newest[m.Family]) > 0 {
				newest[m.Family] = m.Version
			}
		}
	}
	return newest
}

// Remark is what a sentence says of a model as things are now. A family that stands alone has no Version.
type Remark struct {
	names.Mention
	// IsAlias is set if the model is given as its alias's, and IsCurrent if as the latest or the default one.
	IsAlias, IsCurrent bool
	Prices, Efforts    []Stated
}

// Stated is a price such as $4/$20 or an effort, and where its words stand.
type Stated struct {
	Value      string
	Start, End int
}

// Remarks reads a sentence. A price or an effort is that of the model named last before it.
func (l Line) Remarks(families names.Families) []Remark {
	var all []Remark
	for _, m := range l.modelsAndFamilies(families) {
		before, after := l.Text[:m.Start], l.Text[m.End:]
		isFirst := !slices.ContainsFunc(all, func(r Remark) bool { return r.Family == m.Family && r.Version != "" })
		isTold := m.Version != "" && !IsPast(before)
		all = append(all, Remark{
			Mention:   m,
			IsAlias:   isTold && isFirst && l.ties(m),
			IsCurrent: isTold && (currentBefore().MatchString(before) || currentAfter().MatchString(after)),
		})
	}
	owner := func(at int) *Remark {
		for i, remark := range slices.Backward(all) {
			if remark.End <= at && !isOwn(l.Text[:at]) && !IsPast(l.Text[:at]) {
				return &all[i]
			}
		}
		return &Remark{}
	}
	for _, at := range prices().FindAllStringIndex(l.Text, -1) {
		figures := strings.Fields(strings.Join(prices().FindStringSubmatch(l.Text[at[0]:at[1]])[1:], " "))
		remark := owner(at[0])
		remark.Prices = append(remark.Prices, Stated{"$" + figures[0] + "/$" + figures[1], at[0], at[1]})
	}
	for _, at := range defaultEffort().FindAllStringSubmatchIndex(l.Text, -1) {
		remark := owner(at[0])
		remark.Efforts = append(remark.Efforts, Stated{l.Text[at[2]:at[3]], at[0], at[1]})
	}
	return all
}

// modelsAndFamilies has a family without a version only where a price follows it at once, as in "Opus ($4/$20)".
func (l Line) modelsAndFamilies(families names.Families) []names.Mention {
	all := families.Models(l.Text)
	for _, at := range pricedWord().FindAllStringSubmatchIndex(l.Text, -1) {
		if word := l.Text[at[2]:at[3]]; families.Has(word) {
			all = append(all, names.Mention{Model: names.Model{Family: strings.ToLower(word)}, Start: at[2], End: at[3]})
		}
	}
	slices.SortFunc(all, func(a, b names.Mention) int { return a.Start - b.Start })
	return all
}

// ties reports whether the sentence has the model's alias, and a cue, a bracket or a table that joins the two.
func (l Line) ties(m names.Mention) bool {
	at := names.Index(l.Text, m.Family)
	if at < 0 || at == m.Start || at > m.End && replacing().MatchString(l.Text[m.End:at]) {
		return false
	}
	const reach = 64 // bytes between the cue and the model
	isCued := aliasCue().MatchString(l.Text[max(m.Start-reach, 0):min(m.End+reach, len(l.Text))])
	end := at + len(m.Family)
	isRow := strings.HasPrefix(l.Text, "|") && strings.Trim(l.Text[:at], "| `*") == ""
	return isCued || isRow || end <= m.Start && joint().MatchString(l.Text[end:m.Start])
}

// AliasFacts returns what a sentence says of an alias's model, price or default effort. Each name is a probe fact.
func (l Line) AliasFacts(newest Newest) []Statement {
	var all []Statement
	for _, r := range l.Remarks(names.UsualFamilies()) {
		if r.Version != newest[r.Family] {
			continue
		}
		add := func(aspect string, figures ...Stated) {
			for _, f := range figures {
				all = append(all, Statement{"alias." + r.Family + "." + aspect, f.Value, l.lead(f.Start, f.End)})
			}
		}
		if r.IsAlias {
			add("model", Stated{r.ID(), r.Start, r.End})
		}
		add("price", r.Prices...)
		add("effort", r.Efforts...)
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

// Reprice returns the words of a price with the two figures of another, such as $4/$20. Their other numbers stay.
func Reprice(words, price string) string {
	figures := strings.Split(strings.ReplaceAll(price, "$", ""), "/")
	at := slices.DeleteFunc(prices().FindStringSubmatchIndex(words), func(offset int) bool { return offset < 0 })
	if len(at) != 6 || len(figures) != 2 {
		return price
	}
	return words[:at[2]] + figures[0] + words[at[3]:at[4]] + figures[1] + words[at[5]:]
}
