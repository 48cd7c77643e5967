package article

import (
	"strconv"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/release"
	"reverify/internal/base/scan"
	"reverify/internal/docs/english"
)

// Statement is something that an article says of a name. Its value is the article's own.
type Statement struct {
	Name, Value string
	// Excerpt is a few of the article's words that find the place again.
	Excerpt string
}

func excerpt(text string) string { return strings.Trim(markdown.Plain(text), "；，、 ") }

const (
	versionWords = `(?:Claude Code )?v?(` + release.Pattern + `)`
	amountWords  = `[\d.,]*\d(?: ?(?:万|%|分钟|小时|秒|天|ms\b|seconds?|minutes?|hours?|days?))?`
	valueWords   = "[`\"]?(" + amountWords + `|[A-Za-z][\w-]*|关闭|开启)`
	// afterName skips what may trail a name: its closing backtick, or a value that it is set to.
	afterName = "^(?:=\\w+|: [a-z\"]+)?`? ?"
)

var (
	versionAfter = lazy.Regexp(afterName + `(?:(?:参数|字段|命令|变量|设置) ?)?` +
		`(?:[（(]` + versionWords + ` ?(?:\+|起可用|起|引入|新增)?(?:[）)；，]|$)` +
		`|(?:自|从|在|于)? ?` + versionWords + ` ?(?:起可用|起支持|引入|新增|加入)` +
		`|(?:\w+ )?\(?(?:was |is |has been )?(?:added in|introduced in|new in|available since|since|requires|needs|` +
		`arrived in) ` + versionWords + `)`)
	versionBefore = lazy.Regexp(versionWords + " ?(?:(?:新增|引入|加入)[的了]?|起可用|added|introduced|adds)(?: the)? ?`?$")
	defaultAfter  = lazy.Regexp(afterName + `(?:(?:\w+ )?\(?(?:defaults to|defaults? is|default:?|has a default of) ` +
		`|(?:\p{Han}{1,4}，|[（(，的])?(?:保持|仍)?默认值?(?:是|为|：)? ?)` + valueWords +
		`|^[^A-Z]*?(?:保持默认|：默认最多) ?(` + amountWords + `)`)
	defaultBefore = lazy.Regexp("(?i)default (?:value )?(?:for|of) `?([^ `]+)`? is " + valueWords)
	undocumented  = lazy.Regexp("^`? ?(?:未文档化|(?:is |was )?(?:undocumented|not documented))")
	withdrawn     = lazy.Regexp("(?:移除了?|弃用的|(?i:removed|deprecated)(?: the)?) `?$")
	keyValue      = lazy.Regexp("^: \"?(\\d*[a-z][\\w-]*)\"?(?:`|$| ?\\p{Han}|[，）])")
	chain         = lazy.Regexp("`?[A-Za-z-][\\w-]*`?(?: > `?[A-Za-z-][\\w-]*`?){2,}")
	// ownSetting marks what the author sets or measured, which is nobody's default.
	ownSetting = lazy.Regexp(`(?i)本机|实测|我的|我把|我设|\b(?:my|I|our|we)\b`)
)

// isOwn reports whether the clause that the words end in is about the author's own machine.
func isOwn(before string) bool {
	return ownSetting().MatchString(lastClause(before))
}

func lastClause(text string) string { return text[max(strings.LastIndexAny(text, "，）"), 0):] }

// IsPast reports whether the clause that the words end in is about how things were.
func IsPast(before string) bool {
	return scan.Contains(lastClause(before), "之前", "此前", "以前", "曾", "不再") ||
		english.Has(before, english.Past|english.Ending)
}

// Absence returns the statement that a name is undocumented or gone, if the line makes it.
func (l Line) Absence(s Word) (Statement, bool) {
	before := l.Text[max(s.Start-30, 0):s.Start]
	if cue := undocumented().FindString(l.Text[s.End:]); cue != "" {
		return Statement{Name: s.Name, Excerpt: excerpt(s.Name + cue)}, true
	}
	cue := withdrawn().FindString(before)
	isGone := cue != "" && !english.IsPlainWord(s.Name) && !ownSetting().MatchString(before)
	return Statement{Name: s.Name, Excerpt: excerpt(cue + s.Name)}, isGone
}

// Naming returns the bare statement that a name exists.
func (l Line) Naming(s Word) Statement {
	if !english.IsPlainWord(s.Name) {
		return Statement{Name: s.Name, Excerpt: s.Name}
	}
	next := []rune(l.Text[s.End:]) // the word alone would be found all over the article
	return Statement{Name: s.Name, Excerpt: excerpt(s.Name + string(next[:min(len(next), 6)]))}
}

// Dating returns the version that touches a name.
func (l Line) Dating(s Word) (Statement, bool) {
	if english.IsEveryday(s.Name) {
		return Statement{}, false
	}
	if match := versionAfter().FindStringSubmatch(l.Text[s.End:]); match != nil {
		return Statement{s.Name, match[1] + match[2] + match[3], excerpt(s.Name + match[0])}, true
	}
	if match := versionBefore().FindStringSubmatch(l.Text[max(s.Start-60, 0):s.Start]); match != nil {
		return Statement{s.Name, match[1], excerpt(match[0] + s.Name)}, true
	}
	return Statement{}, false
}

// Change returns the version from which a sentence says that something is so. The name is the words on what is.
func (l Line) Change() (Statement, bool) {
	at := looseVersion().FindStringIndex(l.Text)
	if at == nil {
		return Statement{}, false
	}
	cue := l.Text[at[0]:at[1]]
	version := strings.TrimFunc(cue, func(r rune) bool { return r < '0' || r > '9' })
	return Statement{l.Text[at[1]:], version, excerpt(cue)}, true
}

var notValues = english.NewWordSet("the a an to")

// Default returns the default that a sentence gives a name, but not what its author sets or calls "my default".
func (l Line) Default(s Word) (Statement, bool) {
	var value, words string
	if match := defaultAfter().FindStringSubmatch(l.Text[s.End:]); match != nil {
		value, words = match[1]+match[2], s.Name+match[0]
	} else if match := defaultBefore().FindStringSubmatch(l.Text); match != nil && match[1] == s.Name {
		value, words = match[2], match[0]
	}
	isStated := value != "" && !notValues[value] && s.Name[0] != '/' && !isOwn(l.Text[:s.Start])
	return Statement{s.Name, inEnglish(value), excerpt(words)}, isStated
}

// Setting returns the word that the line gives a key, as in `mode: "plan"`. A switch or a number says too little.
func (l Line) Setting(s Word) (Statement, bool) {
	match := keyValue().FindStringSubmatch(l.Text[s.End:])
	if match == nil || !s.IsName || strings.Contains(s.Name, "_") || match[1] == "true" || match[1] == "false" {
		return Statement{}, false
	}
	return Statement{s.Name, match[1], excerpt(s.Name + match[0])}, true
}

// Chain returns the items of "a > b > c", and its words.
func (l Line) Chain() (items []string, words string) {
	words = markdown.Plain(chain().FindString(l.Text))
	if words == "" || !looseOrder().MatchString(l.Text) {
		return nil, ""
	}
	return strings.Split(words, " > "), words
}

var chineseWords = strings.NewReplacer("分钟", " minutes", "小时", " hours", "秒", " seconds", "天", " days",
	"关闭", "off", "开启", "on")

func inEnglish(value string) string {
	if digits, found := strings.CutSuffix(value, "万"); found {
		if number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64); err == nil {
			return strconv.FormatFloat(number*1e4, 'f', 0, 64)
		}
	}
	value = strings.Join(strings.Fields(chineseWords.Replace(value)), " ")
	if strings.HasPrefix(value, "1 ") {
		return strings.TrimSuffix(value, "s")
	}
	return value
}

var (
	looseVersion = lazy.Regexp(release.Pattern + `(?: ?(?:起|新增|引入)|\+)|(?i:since|as of|requires) v?` + release.Pattern)
	looseFigure  = lazy.Regexp(`(?:默认|最多|上限|少于)[^，。；\d]{0,6}\d|(?i:defaults? (?:to|is)|up to|at most) \d`)
	looseOrder   = lazy.Regexp(`解析顺序|解析序|优先级|优先于|(?i:precedence|priority|in this order)`)
)

// LooseKind names the kind of claim that a sentence makes, when a person must say what it is about.
func (l Line) LooseKind() (kind string, at int) {
	if found := looseOrder().FindStringIndex(l.Text); found != nil {
		return "order", found[0]
	}
	if found := looseFigure().FindStringIndex(l.Text); found != nil && !ownSetting().MatchString(l.Text[:found[0]]) {
		return "default or figure", found[0]
	}
	if found := looseVersion().FindStringIndex(l.Text); found != nil {
		return "version", found[0]
	}
	return "", 0
}
