package claims

import (
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
)

const (
	articleVersion = `(?:Claude Code )?v?(` + release.Pattern + `)`
	articleValue   = "[`\"]?([\\d.,]*\\d(?: ?(?:万|%|分钟|小时|秒|天|ms\\b|seconds?|minutes?|hours?|days?))?|[A-Za-z][\\w-]*)"
	// afterSpot skips what may trail a name: its closing backtick, or a value that it is set to.
	afterSpot = "^(?:=\\w+|: [\\w\"]+)?`? ?"
)

var (
	versionAfter = lazy.Regexp(afterSpot + `(?:(?:参数|字段|命令|变量|设置) ?)?(?:[（(]` + articleVersion + ` ?(?:\+|起可用|起|引入|新增)?[）)；，]` +
		`|(?:自|从|在|于)? ?` + articleVersion + ` ?(?:起可用|起支持|引入|新增|加入)` +
		`|(?:\w+ )?\(?(?:was |is |has been )?(?:added in|introduced in|new in|available since|since|requires|needs|arrived in) ` + articleVersion + `)`)
	versionBefore = lazy.Regexp(articleVersion + " ?(?:(?:新增|引入|加入)[的了]?|起可用|added|introduced|adds)(?: the)? ?`?$")
	defaultAfter  = lazy.Regexp(afterSpot + `(?:(?:\w+ )?\(?(?:defaults to|defaults? is|default:?|has a default of) |[（(，的]?(?:保持|仍)?默认值?(?:是|为|：)? ?)` + articleValue)
	defaultBefore = lazy.Regexp("(?i)default (?:value )?(?:for|of) `?$")
	valueAfterIs  = lazy.Regexp("^`? is " + articleValue)
	ownSetting    = lazy.Regexp(`(?i)本机|实测|我的|我把|我设|\b(?:my|I|our|we)\b`)
	clauseBreak   = lazy.Regexp(`[。；！？]|[.;!?] `)
)

var (
	undocumented = lazy.Regexp("^`? ?(?:未文档化|(?:is |was )?(?:undocumented|not documented))")
	withdrawn    = lazy.Regexp("(?:移除了?|弃用的|(?i:removed|deprecated)(?: the)?) `?$")
)

// naming returns the claim that a name exists, or that it does not if the article says so.
func (l articleLine) naming(s spot) Claim {
	c := Claim{Kind: "name", Name: s.name, In: excerpt(s.name)}
	before, after := l.text[max(s.start-30, 0):s.start], l.text[s.end:min(s.end+40, len(l.text))]
	if cue := undocumented().FindString(after); cue != "" {
		c.Absent, c.In = true, excerpt(s.name+cue)
	} else if cue := withdrawn().FindString(before); cue != "" && !isPlainWord(s.name) && !ownSetting().MatchString(before) {
		c.Absent, c.In = true, excerpt(cue+s.name)
	} else if next := []rune(strings.ToValidUTF8(after, "")); isPlainWord(s.name) {
		c.In = excerpt(s.name + string(next[:min(len(next), 6)])) // the word alone would be found all over the article
	}
	return c
}

// datings returns the version claims of a line: those where the version touches the name.
func (l articleLine) datings(spots []spot) []Claim {
	var all []Claim
	for _, s := range spots {
		before, after := l.text[max(s.start-60, 0):s.start], l.text[s.end:min(s.end+80, len(l.text))]
		if !s.sure || l.fenced || !strings.Contains(before+after, ".") {
			continue
		}
		if match := versionAfter().FindStringSubmatch(after); match != nil {
			all = append(all, Claim{Kind: "version", Name: s.name, Version: match[1] + match[2] + match[3], In: excerpt(s.name + match[0])})
		} else if match := versionBefore().FindStringSubmatch(before); match != nil {
			all = append(all, Claim{Kind: "version", Name: s.name, Version: match[1], In: excerpt(match[0] + s.name)})
		}
	}
	return all
}

// defaults returns the default claims of a line, but not what its author sets or calls "my default".
func (l articleLine) defaults(spots []spot) []Claim {
	var all []Claim
	for _, s := range spots {
		before, after := l.text[:s.start], l.text[s.end:min(s.end+80, len(l.text))]
		if !s.sure || l.fenced || s.name[0] == '/' {
			continue
		}
		match := defaultAfter().FindStringSubmatch(after)
		if match == nil && defaultBefore().MatchString(before[max(len(before)-30, 0):]) {
			match = valueAfterIs().FindStringSubmatch(after)
		}
		if breaks := clauseBreak().FindAllStringIndex(before, -1); match != nil && len(breaks) > 0 {
			before = before[breaks[len(breaks)-1][1]:]
		}
		before = before[max(strings.LastIndex(before, "，"), 0):]
		if match != nil && !ownSetting().MatchString(before) && !slices.Contains([]string{"the", "a", "an", "to"}, match[1]) {
			all = append(all, Claim{Kind: "default", Name: s.name, Value: inEnglish(match[1]), In: excerpt(s.name + match[0])})
		}
	}
	return all
}

func excerpt(text string) []Mention {
	return []Mention{{Excerpt: strings.TrimRight(strings.ReplaceAll(text, "`", ""), "；，")}}
}

var chineseUnits = strings.NewReplacer("分钟", " minutes", "小时", " hours", "秒", " seconds", "天", " days")

func inEnglish(value string) string {
	if digits, found := strings.CutSuffix(value, "万"); found {
		if number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64); err == nil {
			return strconv.FormatFloat(number*1e4, 'f', 0, 64)
		}
	}
	return strings.Join(strings.Fields(chineseUnits.Replace(value)), " ")
}

var (
	looseVersion = lazy.Regexp(release.Pattern + `(?: ?(?:起|新增|引入)|\+)|(?i:since|as of|requires) v?` + release.Pattern)
	looseFigure  = lazy.Regexp(`(?:默认|最多|上限|少于)[^，。；\d]{0,6}\d|(?i:defaults? (?:to|is)|up to|at most) \d`)
	looseOrder   = lazy.Regexp(`解析顺序|解析序|优先级|优先于|(?i:precedence|in this order)`)
)

// looseKind names the kind of claim that a clause makes, when a person must say what it is about.
func looseKind(clause string) (kind string, at int) {
	if found := looseOrder().FindStringIndex(clause); found != nil {
		return "order", found[0]
	}
	if found := looseFigure().FindStringIndex(clause); found != nil && !ownSetting().MatchString(clause[:found[0]]) {
		return "default or figure", found[0]
	}
	if found := looseVersion().FindStringIndex(clause); found != nil {
		return "version", found[0]
	}
	return "", 0
}
