package claims

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const madeUpArticle = `---
title: TEA_TITLE 默认 3
---
´TEA_CUPS´ 默认 30 杯。v1.0.7 新增的 TEA\_LID 很好用，TEA_NEW（1.0.12 起）也是。
本机 TEA_HEAT 默认 95，我的 MY_TEA_MUG 不算。用 /brew 或 --pot，别看 ~/tea/notes 和 Hot/cold。
官方文档原文："Guests don't need a saucer to drink"，选叶的优先级另说。
In English: cosyEnabled defaults to false, and TEA_WAIT_MS was added in v1.0.2. TEA_CUPS_MAX is registered.
TEA_SECRET is undocumented.
´opus´ 别名指 Opus 6.5（每百万 token 4/20 美元），它默认 medium。此前 ´haiku´ 别名指 Haiku 1。Opus 2 默认 high。
The guide docs say that a kettle pours up to 9 cups at once. 意见不合时的优先级是 none > lemon > milk。
壶用 ´potMaterial: "iron"´。模型解析顺序是：Agent 定义、本次调用、CLAUDE_CODE_SUBAGENT_MODEL、主会话模型。`

var existing = Registry{Claims: []Claim{{ID: "max", Kind: "name", Name: "TEA_CUPS_MAX"}}, Ignore: []string{"MY_*"}}

func TestSuggestTakesEachValueFromTheArticle(t *testing.T) {
	k := newChecker()
	k.Articles = map[string]Page{"post.md": {Slug: "post.md", Text: ticks(madeUpArticle)}}
	draft := Suggest([]Page{k.Articles["post.md"]}, existing, k.Docs)
	var names []string
	for _, c := range draft.Names {
		names = append(names, c.Name)
	}
	testenv.Equal(t, strings.Join(names, " "), "TEA_CUPS TEA_LID TEA_NEW TEA_HEAT /brew --pot cosyEnabled TEA_WAIT_MS "+
		"potMaterial CLAUDE_CODE_SUBAGENT_MODEL")
	text, err := draft.YAML()
	testenv.Must(t, err)
	testenv.Contains(t, text, "post.md:6, order")
	registry, err := Parse("draft.yaml", text)
	testenv.Must(t, err)
	var got []string
	for i, o := range k.Check(registry.Claims) {
		c := registry.Claims[i]
		fields := strings.Fields(fmt.Sprintln(c.Kind, c.Name, c.Fact, c.Value, c.Version, c.Page, o.Status))
		got = append(got, strings.Join(fields, " "))
	}
	testenv.Equal(t, strings.Join(got, "\n"), `default TEA_CUPS 30 variables fail
version TEA_LID 1.0.7 variables fail
version TEA_NEW 1.0.12 unknown
quote guide pass
default cosyEnabled false settings-reference fail
version TEA_WAIT_MS 1.0.2 variables review
name TEA_SECRET pass
observed alias.opus.model claude-opus-6-5 skipped
observed alias.opus.price $4/$20 skipped
observed alias.opus.effort medium skipped
figure 9 guide fail
order guide pass
values potMaterial review
observed subagent.model-order skipped`)
	registry.Claims, registry.Ignore = slices.Concat(registry.Claims, draft.Names, existing.Claims), existing.Ignore
	testenv.Equal(t, len(Suggest([]Page{k.Articles["post.md"]}, registry, k.Docs).Claims), 0)
	testenv.Equal(t, len(registry.Coverage(k.Articles["post.md"]).Unregistered), 0)
}

func TestCoverageCountsWhatHasNoClaim(t *testing.T) {
	coverage := existing.Coverage(Page{Slug: "post.md", Text: "TEA_CUPS_MAX, TEA_CUPS, TEA_CUPS again and MY_MUG"})
	testenv.Equal(t, fmt.Sprint(coverage), "{post.md 2 [TEA_CUPS]}")
}

func TestSuggestDraftsOnlyWhatASentenceSays(t *testing.T) {
	k := newChecker()
	k.Docs.Add(Page{Slug: "tools", Text: ticks("| Tool | Purpose |\n| - | - |\n| ´Pour´ | Pours |")})
	for text, want := range map[string]string{
		"Pour 工具的参数只有 cup、cup_size 与 speed。":            "observed tool.Pour.inputs [cup cup_size speed] true",
		"Pour 工具没有参数是 cup、speed 的说法。":                   "",
		"只写 haiku、sonnet 别名。":                           "observed aliases [haiku sonnet]",
		"´TEA_WATER´ accepts ´well´, ´tap´, or ´rain´.": "values TEA_WATER [well tap rain] variables",
		"´TEA_WATER´ 不支持 well、tap。":                     "",
		"TEA_JUG 优先于 TEA_EWER。":                         "order [TEA_JUG TEA_EWER] variables",
		"TEA_JUG 不优先于 TEA_EWER。":                        "",
		"TEA_JUG 优先于 TEA_LID。":                          "",
		"shelfLifeDays 清理，默认 9 天。":                      "default shelfLifeDays 9 days variables",
		"出处：guide 文档 Warming the pot。":                  "quote Warming the pot guide",
		"guide 文档写明 Sencha 5 更好。":                       "",
		"1.0.6 起 kettle whistles twice。":                "version the kettle whistles twice 1.0.6 guide",
		"1.0.6 起 kettle 更安静。":                           "",
		"一个 12 行的文件，见 guide 文档。":                        "",
		"解析顺序：\n1. 主会话\n2. 调用\n3. 定义\n4. CLAUDE_CODE_SUBAGENT_MODEL": "observed subagent.model-order " +
			"[session call definition variable]",
	} {
		var got []string
		for _, c := range Suggest([]Page{{Slug: "post.md", Text: ticks(text)}}, Registry{}, k.Docs).Claims {
			all := fmt.Sprintln(c.Kind, c.Name, c.Fact, c.Text, c.Value, c.Version, c.Values, c.Items, c.Page, c.Complete)
			got = append(got, strings.Fields(strings.NewReplacer("[]", "", "false", "").Replace(all))...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, strings.Join(got, " "), want)
		}
	}
}
