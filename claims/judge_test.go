package claims

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// pages is made-up docs, with ´ for a backtick.
var pages = map[string]string{
	"variables": `# Variables

| Variable | Purpose |
| - | - |
| ´TEA_CUPS´ | Cups to pour, for example ´2´ (default: 20). Before v1.0.7, the default was 2. Requires Claude Code v1.0.7 or later |
| ´TEA_CUPS_MAX´ | The most cups. Default ´60000´ (1 minute) |
| ´TEA_WAIT_MS´ | How long to wait (default: 600000) |
| ´TEA_STRAINER´ | Removed in v1.0.5 and now a no-op |
| ´TEA_LID´ | Has no effect when the pot is empty. Removed on clean exit |
| ´TEA_HEAT´ | Defaults to 80 degrees on most stoves and 90 on gas |
| ´DISABLE_WHISTLE´ | Set to ´1´ to mute it. The whistle is on by default |
| ´/brew [leaf]´ | Brews. Previously ´/steep´ |
| ´strength´ | How strong: ´weak´, ´fair´, a ratio (for example, ´1:9´), or ´strong´. ´stewed´ is not accepted |
| ´--spout´ | Which spout: ´short´ or ´swan´ (added in v1.0.8) |
| ´label´ | The jar's label. Applies when ´shelf´ is ´"top"´ or ´"middle"´ |
| ´tray´ | Accepts ´tin´ or ´wood´, and overrides ´TEA_TRAY´ |
| ´TEA_QUIET´ | Mutes the kettle. ´TEA_SILENT´ takes precedence when both are set |
| ´--urn´ | Waits for the urn, up to the ´TEA_BOIL_MS´ limit, 30 seconds by default |
| ´TEA_LONG_STEEP´ | Set to ´1´ to steep for an hour instead of the default 5 minutes |
| ´TEA_NO_TONGS´ | Set to ´1´ or ´yes´ to hide the tongs. Stirring with ´Spoon´ and ´Fork´ still works. ´sugar-bot´ sets this itself. Set ´tongsHidden´ to keep it |
| ´TEA_WATER´ | Where water comes from. ´well´ is the garden's; ´tap´ is the town's |
| ´TEA_PLAIN´ | Set to ´1´ to drop the extras. The usual ones (´milk´, ´lemon´) are kept |
| ´tray.kind´ | Absent for trolleys. For a trolley, the pot sets ´wheels´ to ´locked´ when parked, ´loose´ when pushed, and ´gone´ for scrap |
| ´stove´ | Accepts ´gas´ or ´coal´. Coal needs ´TEA_FLUE=1´. Set it to ´0´ to shut the flue |
| ´TEA_TIMER´ | Accepts a path to a ´sand´ or ´clock´ program |
| ´--chatter´ | Reports more. ´Boil´ and ´Pour´ events are always reported |
| ´TEA_FOAM´ | Foams the milk. Requires v1.0.9 or later |
| ´TEA_REST_MS´ | How long the pot rests. By default the rest is 1.5 seconds |
| ´shelfLifeDays´ | How long leaves keep (default: 30) |
| ´TEA_BLEND´ | Set ´dark´ to blend for winter. Set ´light´ to blend for summer. Any other value is ignored |
| ´TEA_SUGAR´ | Values: ´white´ or ´brown´. Set it to ´none´ to go without |
| ´TEA_JUG´ | The jug. It is overridden by ´TEA_EWER´ |
| ´/refill´ | Refills the pot. Also works on a cold pot; requires v1.0.8 or later |
`,
	"settings-reference": `# All settings

## Pot settings

### ´material´

* **Type**: string, one of:
  * ´"clay"´: keeps the heat
  * ´"glass"´: shows the colour
* **Default**: unset, so the pot is ´"clay"´
* **Per-session overrides**: ´--pot´ takes precedence over this key

### ´potShape´

* **Default**: unset, so the ´round´ setting applies

### ´cosyEnabled´

* **Default**: ´true´

### ´saucerSize´

<Warning>
  Deprecated since v1.0.2.
</Warning>
`,
	"guide": `# Guide

The leaf is chosen in this order:

1. The ´TEA_LEAF´ variable
2. The ´.tea/leaves/´ folder
3. The ´~/.tea/leaves/´ folder
4. The house blend

Cups are ranked from lowest to highest priority:

1. Paper cups
2. China cups

### Boil

| Matcher | When |
| - | - |
| ´simmer´ | At first |
| ´rolling´ | Later |

What happens depends on where the stove was lit:

* ´TEA_MATCH´: Claude Code ignores the variable

Older ´tea_stains´ rows are swept.

## Lid events

* ´sound´: One of ´clink´ or ´clank´

## Spout events

* ´sound´: What the spout did, such as ´hiss´

## More

When guests disagree, precedence is ´none´ > ´lemon´ > ´milk´. Sugar does not override honey.

It pours up to eight cups at once, and warns past 1.5 million sips. Pots use the five-minute timer. Before v1.0.3, it pours up to 4 cups at once.
Guests **don't** need a [saucer](/en/saucers) to drink. Before v1.0.4, spoons are always counted.
As of v1.0.6, the kettle whistles twice. One shelf holds 12 jars. Another shelf holds 30 jars.

Set ´TEA_TOKEN´ to pay. It takes precedence over ´TEA_COIN´. Requires v1.0.8 or later.

As of v1.0.8, ´TEA_TRAY´ is wiped first. The ´--rinse´ and ´--dry´ flags require v1.0.8 or later, unlike ´--soak´.

To warm the cups, pass ´--warm´. Requires v1.0.8 or later.

| Supplier | ´green´ | ´black´ |
| - | - | - |
| Hill Farm | Sencha 5.5 | Fewer than 50 leaves |
| Hill Farm East | Sencha 4 | None |
`,
	"gas":              "| Pot | Usual leaf |\n| - | - |\n| Small pot | Assam |\n\nThe standalone ´/sieve´ command was deprecated in v1.0.2 and removed in v1.0.4.",
	"coal":             "| Pot | Default leaf |\n| - | - |\n| Small pot | Ceylon |\n\n| Cup | Usual leaf |\n| - | - |\n| Mug | Ceylon |",
	"whats-new/week-1": "# New\n\nTry ´TEA_OLD´ today.\n",
}

const madeUpLog = `## 1.0.9

- Fixed ´TEA_CUPS´ and ´TEA_LID´
- Fixed ´TEA_FOAM´ being ignored
- Added ´--mesh´ and ´--sieve´ flags

## 1.0.4

- Fixed ´TEA_LID´ rattling
- Added ´TEA_OLD´
- Added ´material: "glass"´ setting
`

func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

func newChecker() *Checker {
	docs := &Docs{Complete: true}
	for slug, text := range pages {
		docs.Add(Page{Slug: slug, Text: ticks(text)})
	}
	return &Checker{Docs: docs, Changelog: Page{Text: ticks(madeUpLog)}, DocsVersion: "1.0.9"}
}

func checkOne(t *testing.T, k *Checker, fields string) Outcome {
	t.Helper()
	registry, err := Parse("claims.yaml", "claims: [{id: c, "+fields+"}]")
	testenv.Must(t, err)
	return k.Check(registry.Claims)[0]
}

// Each line is a status and a claim.
const judgements = `
pass    kind: name, name: TEA_CUPS, page: variables
review  kind: name, name: TEA_CUP, page: variables
fail    kind: name, name: TEA_STRAINER
pass    kind: name, name: TEA_LID
fail    kind: name, name: saucerSize, page: settings
review  kind: name, name: TEA_MATCH
review  kind: name, name: tea_stains
pass    kind: name, name: /brew
fail    kind: name, name: /steep, page: variables
review  kind: name, name: TEA_OLD
review  kind: name, name: TEA_OLD, page: whats-new/week-1
pass    kind: name, name: pot.material
review  kind: name, name: cup.material
review  kind: name, name: strength, page: guide
pass    kind: name, name: TEA_OLD, absent: true
fail    kind: name, name: TEA_LID, absent: true, page: guide
pass    kind: default, name: TEA_CUPS, value: 20
fail    kind: default, name: TEA_CUPS, value: 2
pass    kind: default, name: TEA_CUPS_MAX, value: 60 seconds
pass    kind: default, name: TEA_WAIT_MS, value: 10 minutes
fail    kind: default, name: TEA_WAIT_MS, value: 6 minutes
review  kind: default, name: TEA_HEAT, value: 90
review  kind: default, name: TEA_HEAT, value: 80
pass    kind: default, name: TEA_REST_MS, value: 1500
fail    kind: default, name: TEA_REST_MS, value: 1.5
pass    kind: default, name: shelfLifeDays, value: 30 days
fail    kind: default, name: shelfLifeDays, value: 30 seconds
review  kind: default, name: TEA_CUPS, value: 20 minutes
review  kind: default, name: DISABLE_WHISTLE, value: true
review  kind: default, name: TEA_LID, value: 1, page: variables
pass    kind: default, name: material, value: clay, page: settings
fail    kind: default, name: material, value: glass
review  kind: default, name: potShape, value: round
review  kind: default, name: --urn, value: 30
review  kind: default, name: TEA_LONG_STEEP, value: 5
fail    kind: default, name: cosyEnabled, value: false
pass    kind: version, name: TEA_CUPS, version: 1.0.7
review  kind: version, name: TEA_LID, version: 1.0.4
pass    kind: version, name: TEA_OLD, version: 1.0.4
fail    kind: version, name: TEA_OLD, version: 1.0.2
review  kind: version, name: material, version: 1.0.4
review  kind: version, name: TEA_FOAM, version: 1.0.9
pass    kind: version, name: --sieve, version: 1.0.9
fail    kind: version, name: TEA_CUPS, version: 1.0.9, page: variables
review  kind: default, name: saucerSize, value: 3
fail    kind: version, name: TEA_LID, version: 1.0.9
pass    kind: version, name: kettle whistles twice, version: 1.0.6
fail    kind: version, name: kettle whistles twice, version: 1.0.3
review  kind: version, name: TEA_HEAT, version: 1.0.1
review  kind: version, name: --spout, version: 1.0.8
pass    kind: version, name: swan, version: 1.0.8
review  kind: version, name: short, version: 1.0.8
review  kind: version, name: /refill, version: 1.0.8
review  kind: version, name: TEA_COIN, version: 1.0.8
review  kind: version, name: TEA_TRAY, version: 1.0.8
review  kind: version, name: TEA_TRAY, version: 1.0.2
pass    kind: version, name: --rinse, version: 1.0.8
fail    kind: version, name: --dry, version: 1.0.2
review  kind: version, name: --soak, version: 1.0.8
pass    kind: version, name: --warm, version: 1.0.8
unknown kind: version, name: TEA_NEW, version: 1.0.10
pass    kind: values, name: material, values: [clay, glass], complete: true
pass    kind: values, name: strength, values: [weak, strong]
fail    kind: values, name: strength, values: [weak, strong], complete: true
fail    kind: values, name: strength, values: [weak, stewed]
pass    kind: values, name: DISABLE_WHISTLE, values: [1]
review  kind: values, name: DISABLE_WHISTLE, values: [0]
review  kind: values, name: label, values: [top]
pass    kind: values, name: TEA_NO_TONGS, values: [1, "yes"]
review  kind: values, name: TEA_NO_TONGS, values: [Spoon, Fork]
review  kind: values, name: TEA_NO_TONGS, values: [sugar-bot]
review  kind: values, name: TEA_NO_TONGS, values: [tongsHidden]
review  kind: values, name: TEA_PLAIN, values: [milk, lemon]
review  kind: values, name: tray.kind, values: [loose]
review  kind: values, name: stove, values: [0]
review  kind: values, name: TEA_TIMER, values: [sand]
review  kind: values, name: TEA_TIMER, values: [clock]
pass    kind: values, name: TEA_WATER, values: [well, tap]
review  kind: values, name: --chatter, values: [Boil, Pour], complete: true
pass    kind: values, name: tray, values: [tin, wood], complete: true
pass    kind: values, name: TEA_BLEND, values: [dark, light], complete: true
fail    kind: values, name: TEA_SUGAR, values: [white, brown], complete: true
review  kind: values, name: strength, values: [weak, fair, strong], complete: true
pass    kind: values, name: Boil, values: [simmer, rolling], complete: true
fail    kind: values, name: Boil, values: [simmer], complete: true
pass    kind: values, name: sound, values: [clink]
review  kind: values, name: sound, values: [hiss]
fail    kind: values, name: sound, values: [hiss], section: Lid events
pass    kind: order, items: [china cups, paper cups]
fail    kind: order, items: [paper cups, china cups]
pass    kind: order, items: [TEA_EWER, TEA_JUG]
fail    kind: order, items: [TEA_JUG, TEA_EWER]
review  kind: order, items: [material, --pot, house blend]
pass    kind: order, items: [TEA_LEAF, .tea/leaves/, ~/.tea/leaves/]
fail    kind: order, items: [~/.tea/leaves/, .tea/leaves/]
fail    kind: order, items: [TEA_LEAF, house blend], complete: true
pass    kind: order, items: [none, lemon, milk], complete: true
fail    kind: order, items: [milk, lemon]
pass    kind: order, items: [--pot, material]
fail    kind: order, items: [material, --pot]
pass    kind: order, items: [TEA_SILENT, TEA_QUIET]
fail    kind: order, items: [TEA_QUIET, TEA_SILENT]
review  kind: order, items: [sugar, honey]
pass    kind: figure, text: "up to {} cups", value: 8
fail    kind: figure, text: "up to {} cups", value: 4
pass    kind: figure, text: "warns past {}", value: 1500000
fail    kind: figure, text: "warns past {}", value: 1.5
pass    kind: figure, text: "use the {} timer", value: 5 minutes
fail    kind: figure, text: "use the {} timer", value: 5 hours
review  kind: figure, text: "shelf holds {} jars", value: 12
pass    kind: cell, row: Hill Farm, column: green, value: Sencha 5.5
fail    kind: cell, row: Hill Farm, column: green, value: Sencha 5
fail    kind: cell, row: Hill Farm, column: green, value: Sencha 4
fail    kind: cell, row: Hill Farm, column: black, value: Fewer than 5
review  kind: cell, row: Small pot, column: Default leaf, value: Ceylon, page: gas
review  kind: cell, row: Mug, column: Usual leaf, value: Ceylon, page: gas
pass    kind: cell, row: Mug, column: Usual leaf, value: Ceylon, page: variables
fail    kind: name, name: /sieve
pass    kind: quote, text: "guests don’t need a saucer to drink."
review  kind: quote, text: guests need a saucer to drink
review  kind: quote, text: guests don't need a sauce
review  kind: quote, text: spoons are always counted
review  kind: quote, text: the house blend, section: Variables
unknown kind: name, name: TEA_CUPS, since: 1.0.10
unknown kind: default, name: TEA_CUPS, value: 30, since: 1.10
skipped kind: name, name: TEA_STRAINER, until: 1.0.4
skipped kind: observed, fact: alias.big.model, value: big-2`

func TestJudgements(t *testing.T) {
	expectStatuses(t, newChecker(), judgements)
}

func expectStatuses(t *testing.T, k *Checker, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		want, fields, _ := strings.Cut(line, " ")
		if got := checkOne(t, k, fields); string(got.Status) != want {
			t.Errorf("%s    got %s: %s", line, got.Status, got.Message)
		}
	}
}

func TestAResultSaysWhereToLook(t *testing.T) {
	k := newChecker()
	testenv.Contains(t, checkOne(t, k, "kind: default, name: cosyEnabled, value: true, page: settings").Message, "now on settings-reference")
	testenv.Contains(t, checkOne(t, k, "kind: name, name: TEA_CUPZ, page: variables").Message, "likely new name is `TEA_CUPS`")
	testenv.Contains(t, checkOne(t, k, "kind: quote, text: guests need a saucer, page: guide").Evidence[0].Text, "don't need a saucer")
	wrong := checkOne(t, k, "kind: default, name: TEA_CUPS, value: 2, page: 'https://code.claude.com/docs/en/variables#cups'")
	testenv.Equal(t, fmt.Sprint(wrong.Want, wrong.Got, wrong.Evidence[0].Source, wrong.Evidence[0].Line), "2 20variables5")
}

func TestAPageThatWasNotReadProvesNothing(t *testing.T) {
	k := newChecker()
	k.Docs.Add(Page{Slug: "down", Err: errors.New("status 500")})
	for _, fields := range []string{"kind: name, name: TEA_NOPE, absent: true", "kind: name, name: TEA_NOPE", "kind: name, name: TEA_CUPS, page: down"} {
		testenv.Equal(t, checkOne(t, k, fields).Status, reports.Unknown)
	}
	k.Docs.Complete = false
	testenv.Equal(t, checkOne(t, k, "kind: name, name: TEA_CUPS, page: variables").NeedsAllPages, false)
	testenv.Equal(t, checkOne(t, k, "kind: name, name: TEA_CUPS, page: guide").NeedsAllPages, true)
}

func TestPlacesInArticles(t *testing.T) {
	k := newChecker()
	k.Articles = map[string]Page{"a.md": {Text: "标题\n**默认** 20 杯\n\n还是默认\n20 杯\n默认 200"}, "b.md": {Err: errors.New("gone")}}
	const claim = "kind: default, name: TEA_CUPS, value: 20, in: [{article: %s, excerpt: %s}]"
	places := checkOne(t, k, fmt.Sprintf(claim, "a.md", "默认 20")).Places
	testenv.Equal(t, len(places), 2)
	testenv.Equal(t, places[0], reports.Place{File: "a.md", Line: 2, Excerpt: "默认 20"})
	testenv.Equal(t, places[1].Line, 4)
	testenv.Equal(t, checkOne(t, k, fmt.Sprintf(claim, "a.md", "默认 2")).Status, reports.Review)
	testenv.Equal(t, checkOne(t, k, fmt.Sprintf(claim, "b.md", "默认 20")).Status, reports.Unknown)
}

func TestABrokenJudgeMakesOnlyItsClaimUnknown(t *testing.T) {
	kinds["broken"] = kind{byDocs: func(*Checker, Claim) verdict { panic("no lid") }}
	defer delete(kinds, "broken")
	got := newChecker().Check([]Claim{{ID: "a", Kind: "broken"}, {ID: "b", Kind: "name", Name: "/brew"}})
	testenv.Equal(t, fmt.Sprintln(got[0].ID, got[0].Status, got[1].Status, got[1].Subject), "a unknown pass brew\n")
	testenv.Contains(t, got[0].Message, "no lid")
}

func FuzzJudges(f *testing.F) {
	for _, page := range pages {
		f.Add(ticks(page), "TEA_CUPS", "up to {} cups", "20")
	}
	f.Fuzz(func(t *testing.T, text, name, words, value string) {
		docs := &Docs{Complete: true}
		docs.Add(Page{Slug: "p", Text: text})
		k := &Checker{Docs: docs, Changelog: Page{Text: "## 1.0.0\n- " + text}}
		for kind := range kinds {
			c := Claim{ID: "c", Kind: kind, Name: name, Text: words, Value: value, Row: name, Column: value, Version: "1.0.0", Values: []string{name, value}, Items: []string{name, value}, Page: "p"}
			if got := k.outcome(c, k.judge(c)); got.Status == reports.Pass && len(got.Evidence) == 0 {
				t.Errorf("%s passes with no evidence", kind)
			}
		}
		if _, err := Suggest([]Page{{Slug: "a", Text: text}}, Registry{}, docs).YAML(); err != nil {
			t.Error(err)
		}
	})
}
