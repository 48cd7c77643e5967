package article

import (
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

// List is the words that a sentence enumerates for a name.
type List struct {
	Name  string
	Items []string
	// IsComplete is set when the sentence says that there are no others.
	IsComplete bool
	Excerpt    string
}

var listJoints = []string{"、", ",", "与", "和", "或", "及", "and ", "or "}

// listAt reads the Latin words that text starts with, as far as joints hold them together, and returns the rest.
func listAt(text string) (items []string, rest string) {
	for rest = text; ; {
		next := strings.TrimLeft(rest, " `\"")
		joints := 0
		for _, joint := range listJoints {
			if after, found := strings.CutPrefix(next, joint); found && len(items) > 0 {
				next, joints = strings.TrimLeft(after, " `\""), joints+1
			}
		}
		at := asciiWord().FindStringIndex(next)
		if at == nil || at[0] > 0 || joints == 0 && len(items) > 0 {
			return items, strings.TrimLeft(rest, "`\"")
		}
		items, rest = append(items, next[:at[1]]), next[at[1]:]
	}
}

// listAfter returns the list that follows the first of the cues that has one, if its clause states it as true now.
func (l Line) listAfter(from int, cues ...string) (list List, cueAt int) {
	for _, cue := range cues {
		at := strings.Index(l.Text[from:], cue)
		if at < 0 {
			continue
		}
		before := l.Text[:from+at]
		items, rest := listAt(l.Text[from+at+len(cue):])
		if len(items) == 0 || isDenied(before) || IsPast(before) {
			continue
		}
		words := excerpt(l.Text[from+at : len(l.Text)-len(rest)])
		return List{Items: items, IsComplete: scan.Contains(cue, "只有", "only"), Excerpt: words}, from + at
	}
	return List{}, 0
}

func isDenied(before string) bool {
	clause := lastClause(before)
	return scan.Contains(clause, "不", "没", "未", "无") || english.Has(clause, english.Negation)
}

// Choices returns the values that the words straight after a name say it takes.
func (l Line) Choices(s Word) (List, bool) {
	const reach = 40 // bytes, for a few words on what the name is
	list, at := l.listAfter(s.End, "支持", "可选值为", "可选", "取值为", "可设为", "accepts ", "is one of ", "can be set to ")
	if len(list.Items) < 2 {
		return List{}, false
	}
	list.Name = s.Name
	between := Line{Text: l.Text[s.End:at]}
	return list, len(between.Text) <= reach && !slices.ContainsFunc(between.Words(), func(s Word) bool { return s.IsName })
}

// Inputs returns what a sentence says that a call of a tool takes. The tool is the last one named before the list.
func (l Line) Inputs(isTool func(string) bool) (List, bool) {
	list, at := l.listAfter(0, "schema 只有", "参数只有", "调用中指定", "参数有", "参数是", "入参有", "tool takes only ", "tool takes ")
	for _, s := range l.Words() {
		if s.End <= at && isTool(s.Name) {
			list.Name = s.Name
		}
	}
	words := strings.Join(list.Items, " ")
	return list, list.Name != "" && len(list.Items) > 1 && words == strings.ToLower(words)
}

// Aliases returns the words of "haiku、sonnet 别名" or "the `haiku` and `sonnet` aliases".
func (l Line) Aliases() (List, bool) {
	for _, s := range l.Words() {
		items, rest := listAt(l.Text[s.Start:])
		rest = strings.TrimLeft(rest, " ")
		areFamilies := !slices.ContainsFunc(items, func(item string) bool { return !slices.Contains(names.UsualFamilies(), item) })
		if len(items) > 1 && areFamilies && scan.HasPrefix(rest, "别名", "aliases") {
			return List{Items: items, Excerpt: excerpt(l.Text[s.Start : len(l.Text)-len(rest)])},
				!IsPast(l.Text[:s.Start]) && len(l.models()) == 0 // with a model, it says what they point to
		}
	}
	return List{}, false
}

// Citations returns the words after each place where the line names a page: "goal 文档", "the goal docs".
func (l Line) Citations(slug string) []string {
	var all []string
	text := l.Text
	for at := names.Index(text, slug); at >= 0; at = names.Index(text, slug) {
		text = strings.TrimLeft(text[at+len(slug):], "` ")
		for _, cue := range []string{"文档", "写明", "doc", "page"} {
			if after, isCited := strings.CutPrefix(text, cue); isCited {
				all = append(all, after)
			}
		}
	}
	return all
}

// Sections returns the English titles in "goal 文档 Write a condition、Clear a goal", for the page of that slug.
func (l Line) Sections(slug string) []string {
	var all []string
	for _, text := range l.Citations(slug) {
		cited, _ := english.Cut(strings.TrimSpace(text), "。", "，", "；")
		for _, part := range english.Split(cited, "、", " 与 ", " 和 ") {
			isTitle := strings.Contains(part.Text, " ") && part.Text[0] >= 'A' && part.Text[0] <= 'Z' &&
				!english.HasAmount(part.Text) && !(Line{Text: part.Text}).IsChinese()
			if !isTitle || !l.IsChinese() {
				break
			}
			all = append(all, part.Text)
		}
	}
	return all
}
