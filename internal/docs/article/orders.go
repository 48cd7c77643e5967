package article

import (
	"slices"
	"strings"

	"reverify/internal/base/markdown"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// sources has the docs' words for the places that a Chinese article says a setting comes from.
var sources = []struct{ chinese, english string }{
	{"用户设置", "user settings"}, {"项目设置", "project settings"}, {"本地设置", "local settings"},
	{"托管设置", "managed settings"}, {"会话", "session"},
}

// Precedence returns the winner and the loser of "A 优先于 B", if each is one name or one known source.
func (l Line) Precedence() (items []string, words string) {
	for _, part := range english.Split(markdown.Plain(l.Text), "，", "：", ", ") {
		clause := part.Text
		if above, found := strings.CutSuffix(strings.TrimSuffix(clause, "。"), "之上"); found {
			clause = strings.Replace(above, "位于", "优先于", 1)
		}
		sides := english.Split(clause, "优先于", "压过", " takes precedence over ", " overrides ")
		if len(sides) != 2 || isDenied(sides[0].Text) || IsPast(sides[0].Text) {
			continue
		}
		if winner, loser := onlySource(sides[0].Text), onlySource(sides[1].Text); winner != "" && loser != "" {
			return []string{winner, loser}, excerpt(strings.TrimSuffix(part.Text, "。"))
		}
	}
	return nil, ""
}

// onlySource returns the one thing that the words name, or nothing. In English, only a name's shape tells it from prose.
func onlySource(words string) string {
	side := Line{Text: words}
	var found []string
	for _, s := range side.Words() {
		if s.IsName || side.IsChinese() {
			found = append(found, s.Name)
		}
	}
	for _, source := range sources {
		if strings.Contains(words, source.chinese) || strings.Contains(source.english, " ") && strings.Contains(words, source.english) {
			found = append(found, source.english)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// WithNumberedList returns a line that ends in a colon as one sentence with the numbered lines after it.
func WithNumberedList(lines []Line) (Line, bool) {
	lead := lines[0]
	if !scan.HasSuffix(lead.Text, "：", ":") {
		return Line{}, false
	}
	var items []string
	for _, l := range lines[1:] {
		number, item, _ := strings.Cut(l.Text, ". ")
		if l.Text != "" && (number == "" || strings.Trim(number, "0123456789") != "") {
			break
		}
		items = append(items, item)
	}
	items = slices.DeleteFunc(items, func(item string) bool { return item == "" })
	lead.Text += strings.Join(items, "、")
	return lead, len(items) > 1
}
