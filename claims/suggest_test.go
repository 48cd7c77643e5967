package claims

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const madeUpArticle = `´TEA_CUPS´ 默认 30 杯。v1.0.7 新增的 TEA\_LID 很好用，TEA_NEW（1.0.12 起）也是。
本机 TEA_HEAT 默认 95，我的 MY_TEA_MUG 不算。用 /brew 或 --pot，别看 ~/tea/notes 和 Hot/cold。
官方文档原文："Guests don't need a saucer to drink"，选叶的优先级另说。
In English: cosyEnabled defaults to false, and TEA_WAIT_MS was added in v1.0.2. TEA_CUPS_MAX is registered.
TEA_SECRET is undocumented.`

var existing = Registry{Claims: []Claim{{ID: "max", Kind: "name", Name: "TEA_CUPS_MAX"}}, Ignore: []string{"MY_*"}}

func TestSuggestTakesEachValueFromTheArticle(t *testing.T) {
	k := newChecker()
	k.Articles = map[string]Page{"post.md": {Slug: "post.md", Text: ticks(madeUpArticle)}}
	draft := Suggest([]Page{k.Articles["post.md"]}, existing, k.Docs)
	text, err := draft.YAML()
	testenv.Must(t, err)
	testenv.Contains(t, text, "post.md:3, order")
	registry, err := Parse("draft.yaml", text)
	testenv.Must(t, err)
	var got []string
	for i, o := range k.Check(registry.Claims) {
		c := registry.Claims[i]
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(c.Kind, c.Name, c.Value, c.Version, c.Page, o.Status)), " "))
	}
	testenv.Equal(t, strings.Join(got, "\n"), `name TEA_CUPS variables pass
name TEA_LID variables pass
name TEA_NEW unknown
version TEA_LID 1.0.7 variables fail
version TEA_NEW 1.0.12 unknown
default TEA_CUPS 30 variables fail
name TEA_HEAT variables pass
name /brew variables pass
name --pot settings-reference pass
quote guide pass
name cosyEnabled settings-reference pass
name TEA_WAIT_MS variables pass
version TEA_WAIT_MS 1.0.2 variables review
default cosyEnabled false settings-reference fail
name TEA_SECRET pass`)
	registry.Claims, registry.Ignore = append(registry.Claims, existing.Claims...), existing.Ignore
	testenv.Equal(t, len(Suggest([]Page{k.Articles["post.md"]}, registry, k.Docs).Claims), 0)
	testenv.Equal(t, len(registry.Coverage(k.Articles["post.md"]).Unregistered), 0)
}

func TestCoverageCountsWhatHasNoClaim(t *testing.T) {
	coverage := existing.Coverage(Page{Slug: "post.md", Text: "TEA_CUPS_MAX, TEA_CUPS, TEA_CUPS again and MY_MUG"})
	testenv.Equal(t, fmt.Sprint(coverage), "{post.md 2 [TEA_CUPS]}")
}
