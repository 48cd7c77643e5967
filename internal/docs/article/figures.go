package article

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/docs/english"
	"reverify/internal/names"
)

// Figure is an amount that a sentence gives, with what may find the same one in English docs.
type Figure struct {
	// Value is in English, with its unit. Noun is what a number with no unit counts, in the singular.
	Value, Noun, Excerpt string
	// IsLimit is set when the words make it a limit or a default, and not an illustration.
	IsLimit bool
}

var (
	amount = lazy.Regexp(`(\d[\d,]*(?:\.\d+)?(?: ?(?:万|%|分钟|小时|秒|天|[KMG]i?B|million|[ -](?:second|minute|hour|day)s?\b))?)` +
		` ?(?:(行|次|层|轮|个?字符)|(?:个(?:\p{Han}{2})? ?|concurrent |parallel )?([A-Za-z]{3,}))?`)
	limitCue = lazy.Regexp(`(?i)默认|最多|上限|少于|超过|以内|的前|` +
		`\b(?:defaults?|up to|at most|limit|cap|capped|max|maximum|` +
		`(?:more|fewer|less) than|passes|exceeds?|over|under|after|every)\b`)
)

var counters = map[string]string{"行": "line", "次": "time", "层": "layer", "轮": "turn", "字符": "character", "个字符": "character"}

// glossary has the words of the trade that a Chinese article is likely to translate.
var glossary = map[string]string{
	"并发": "concurrent", "缓存": "cache", "订阅": "subscription", "闲置": "inactive", "空闲": "idle", "警告": "warning",
	"恢复": "resume", "会话": "session", "运行": "run", "压缩": "compact", "超时": "timeout", "重试": "retry",
	"阻断": "block", "后台": "background", "输出": "output", "上下文": "context", "用量": "usage", "嵌套": "nest",
	"对话框": "dialog", "调度": "schedule", "等待": "wait", "加载": "load", "标出": "flag", "文件": "file",
	"请求": "request", "有效期": "ttl", "子代理": "subagent", "工具": "tool", "整次": "total", "预计": "projected",
	"继承": "inherit", "模型": "model", "重命名": "renamed", "跳过": "skip",
}

// Figures returns the amounts of a sentence, but no dates, versions, prices or measurements of the author's own.
func (l Line) Figures() []Figure {
	l.Text = markdown.Plain(l.Text)
	var all []Figure
	for _, at := range amount().FindAllStringSubmatchIndex(l.Text, -1) {
		before := l.Text[:at[0]]
		last, _ := utf8.DecodeLastRuneInString(before)
		isVersion := strings.HasPrefix(l.Text[at[3]:], ".") && english.IsDigitAt(l.Text, at[3]+1)
		isPartOfMore := isVersion || last < utf8.RuneSelf && last != ' ' && last != '(' && last != '"'
		if isPartOfMore || isOwn(before) || IsPast(before) || l.endsModel(at[3]) {
			continue
		}
		f := Figure{Value: inEnglish(l.Text[at[2]:at[3]]), Excerpt: l.lead(at[0], at[1]), IsLimit: SetsLimit(before)}
		if at[4] >= 0 {
			f.Noun = counters[l.Text[at[4]:at[5]]]
		} else if at[6] >= 0 {
			f.Noun = english.Stem(l.Text[at[6]:at[7]])
		}
		if english.HasUnit(f.Value) {
			f.Noun = ""
		}
		if f.Noun != "" || english.HasUnit(f.Value) || f.IsLimit {
			all = append(all, f)
		}
	}
	return all
}

// SetsLimit reports whether the words before an amount make it a limit or a default.
func SetsLimit(before string) bool {
	before = lastClause(before)
	return limitCue().MatchString(before[max(strings.LastIndex(before, ", "), 0):])
}

func (l Line) endsModel(offset int) bool {
	return slices.ContainsFunc(l.models(), func(m names.Mention) bool { return m.End == offset })
}

var commonWords = english.Stems(`claude code the and for that this with are can you your from has have not but its
	per when each than more most after over into doc documentation page say second minute hour day time`)

// Topics returns the stems of the English words in a text, and of the Chinese ones that the glossary has.
func Topics(text string) english.WordSet {
	topics := english.Stems(text).Without(commonWords)
	maps.DeleteFunc(topics, func(stem string, _ bool) bool { return len(stem) <= 2 || stem[0] < 'a' })
	for chinese, word := range glossary {
		if strings.Contains(text, chinese) {
			topics[word] = true
		}
	}
	return topics
}
