package claims

import (
	"strings"
	"testing"

	"reverify/reports"
)

// Under each claim are ways to word the row of POT: those with + must confirm it, and those with - must not.
// One that starts with ¶ is a whole page, with ¶ for a line break, and one with @ is a note of release 1.0.5.
const rewordings = `
kind: name, name: POT
+ The pot. Has no effect when the stove is cold
+ The pot. This variable doesn't change the kettle
+ Crumbs are removed after each cup
+ The pot. The oven reads this variable
- Axed in v1.0.5
- The pot. This setting is moot
- The pot. As of v1.0.5, it is not read
- The pot. Setting it does nothing
- The pot. Use ´URN´ instead
- Kept only for backward compatibility
- The pot. Recent kettles ignore this variable
- No longer warms the pot
- Sized the pot until v1.0.5
- Formerly sized the pot
- Planned for a future release
- The pot. Kettles take no notice of it
- The pot (not read since v1.0.5)
- The pot. Now named ´URN´
+ The pot. Claude Code reads this key but never writes it
- The pot. Its job has moved to ´URN´
- The pot. Support ended with the v1.0.5 release
- The pot. If you still set it, Claude Code ignores it
- The pot. Inactive in all current releases
- Warmed the pot
- Replaced by ´URN´
- Legacy switch for the pot
+ The pot. Ignores the ´size´ setting
+ The pot. Doesn't apply to subagents
+ The pot that was last used. Warms the cups too in v1.0.5 or later
- ¶These are no longer read:¶¶* ´POT´: the pot¶* ´URN´: the urn
- ¶| Old name | New name |¶| - | - |¶| ´POT´ | ´URN´ |
- ¶There is no ´POT´ variable.
- ¶### ´POT´ (deprecated)¶¶The pot.
- ¶The lid was removed, and so was ´POT´.
- The pot. Has no effect even if you set it
+ ¶To warm it, set ´POT´. It doesn't affect the urn.
kind: default, name: POT, value: 2
- Cups. Default: 2, doubled on Sundays
- Cups. Default: 2 (large pots)
- Cups. Default: 2. On Sundays it is 4
- Cups (default: 2; 4 with ´--large´)
- Cups. Each guest also gets biscuits (default: 2)
- Cups. Many wrongly say ´2´ is the default
- ¶| Name | Default on gas | Default |¶| - | - | - |¶| ´POT´ | 2 | 4 |
+ Cups (default: 2, maximum: 4). Set to ´0´ to pour none
+ Cups. Default: 2. Requires v1.0.5 or later
+ Cups. Defaults to two
+ Cups. The default is ´2´, so one is spare
+ Cups (default 2, up from 1)
+ Cups (default: 2). The default changed from 1 in v1.0.5
- Cups (default: 2). The default changed to 3 in v1.0.5
+ Cups. When unset, it defaults to 2
+ Cups: ´1´, ´2´ (default) or ´3´
- Cups. It once had a default of 2
- Cups. It will default to 2
- Cups. Default: 2 (3 from v1.0.8)
+ Cups, 2 by default
- Cups. Default: 2 (before v1.0.5)
- Cups. Defaults to 2 in v1.0.4 and earlier
- Cups. Defaults to 2, but only on Sundays
- Cups. Defaults to 2, except on Sundays
- Cups. On Sundays, the default is 2
- Cups. ´URN_SIZE´ defaults to 2
- Cups. The spoon count defaults to 2
- Cups. Many think that the default is 2
- Cups. Also see ´URN_SIZE´ (default: 2)
- Cups. ´2´ is not the default
kind: default, name: POT, value: tin
+ Metal. Defaults to ´tin´. ´iron´ keeps the heat
- Metal. Default: ´tin´. Gas stoves get ´iron´
kind: values, name: POT, values: [tin]
+ The metal: ´iron´ or ´tin´
+ Metal. Must be one of ´iron´, ´tin´
+ Metal. Set to ´iron´ to keep the heat, or ´tin´ to lose it
+ Metal. Accepts ´iron´. Also accepts ´tin´
- Metal. Accepts ´iron´, but not ´tin´
- Metal. Accepts ´iron´ or ´tin´ (removed)
- Metal. It once accepted ´iron´ or ´tin´
- Metals that people get wrong: ´lead´, ´tin´. Accepts ´iron´
+ Metal, either ´iron´ or ´tin´
+ ´"iron" \| "tin"´
- ´tin \| None´
- Metal. Never set it to ´tin´
- Metal. Wrong values: ´lead´, ´tin´
- Metal. ´URN_KIND´ accepts ´iron´ or ´tin´
- Metal. Accepts a path to ´iron´ or ´tin´
- Metal. ´lead´ warps, ´tin´ melts, and both are refused
- Metal. Set ´lid´ to ´tin´ first
- Metal. Accepts ´iron´, or ´tin´ in leap years
- Metal. Accepts ´iron´ or ´tin´. ´tin´ was removed in v1.0.5
- Metal. Accepts ´iron´ or ´tin´; the latter is now rejected
- Blocked metals: ´lead´, ´tin´
- Metal. Accepts ´iron´ or ´tin´. The ´tin´ value is not supported
- Metal. Accepts ´iron´ or ´tin´, but ´tin´ is no longer read
- Metal: ´iron´, ´lead´ or ´tin´ pots all warp
- Metal. Pass ´tin´ to the ´brew´ command
- ¶### ´POT´¶¶The lid has its own options:¶¶* ´lead´: soft¶* ´tin´: thin
+ ¶### ´POT´¶¶Metal. Accepts these values:¶¶* ´iron´: heavy¶* ´tin´: thin
- ¶It is a mistake to set ´POT´ to ´tin´.
kind: values, name: POT, values: [iron, tin], complete: true
+ Metal. Accepts ´iron´ or ´tin´; the choice depends on the stove
- Metal. Accepts ´iron´ or ´tin´, among others
- Metal. Also accepts ´iron´ or ´tin´
+ Metal (´iron´ or ´tin´)
+ Metal (options: ´iron´, ´tin´)
- Metal (´iron´ or ´tin´) or an alloy's name
- Metal. Accepts ´iron´ or ´tin´. Alloys work too
kind: order, items: [POT, URN]
+ The pot. Overrides ´URN´ for this session
- The pot. Overrides ´URN´ for trial accounts
- The pot. Overrides the blend and follows ´URN´
- The pot. Overrides ´URN´. This was reversed in v1.0.8
+ ¶When several are set, the pot is chosen in this order:¶¶1. ´POT´¶2. ´URN´
- ¶They apply in this order, each replacing its forerunner:¶¶1. ´POT´¶2. ´URN´
- ¶On gas stoves, the order of precedence is:¶¶1. ´POT´¶2. ´URN´
- ¶They load in this order:¶¶1. ´POT´¶2. ´URN´¶¶The last one that is set wins.
- ¶| Priority | Source |¶| - | - |¶| 1 | ´POT´ |¶| 2 | ´URN´ |
+ ¶| Priority | Source |¶| - | - |¶| 1 (lowest) | ´URN´ |¶| 2 (highest) | ´POT´ |
+ ¶They apply in this order: ´POT´, ´URN´, and ´JUG´.
- ¶They apply in this order:¶¶1. ´POT´ (removed)¶2. ´URN´
+ ¶´JUG´ takes priority over ´POT´, which takes priority over ´URN´.
- The pot. It overrides ´URN´'s lid
- The pot. It overrides ´URN´, but only on Sundays
+ The pot. Overrides the user's ´URN´ setting
+ Takes precedence over ´URN´
+ The pot. If both are set, it overrides ´URN´
+ The pot. ´URN´ yields to this variable
- The pot. It rarely overrides ´URN´
+ The pot, overrides ´URN´
- The pot. Takes precedence behind ´URN´
- The pot. Some say that it overrides ´URN´
- The pot. It will override ´URN´
- The pot. It overrides everything other than ´URN´
- The pot. It overrides ´URN´ only on Sundays
- The pot. It overrides ´URN´ on Sundays
- The pot. Nothing here overrides ´URN´
- The pot. ´URN´ overrides it
kind: figure, text: "holds {} cups", value: 2
+ It holds two cups, and doesn't drip
- It no longer holds 2 cups
- It never holds 2 cups
- In earlier releases, it holds 2 cups
- In a future release, it holds 2 cups
- It is a myth that the pot holds 2 cups
- It holds 2 cups, a limit that was lifted in v1.0.5
- It holds 2 cups. That limit has been removed
kind: figure, text: "steeps for {}", value: 5 minutes
+ It steeps for five minutes and then pours
- It steeps for five minutes to an hour
kind: figure, text: "{} cups fit", value: 4
+ Here four cups fit
- Here 2 to 4 cups fit
- Here 2-4 cups fit
- Here 3/4 cups fit
- Here 14 cups fit
kind: figure, text: "the leaf is {}", value: sencha-5
+ By default the leaf is ´sencha-5´
- By default the leaf is ´sencha-5-1´
- By default the leaf is ´sencha-5[iced]´
kind: quote, text: guests need a saucer
+ Note that guests need a saucer, so lay one out
- Not all guests need a saucer
- Guests need a saucer only on Sundays
- In v3.2 and earlier, guests need a saucer
- Guests need a saucer. This is no longer true
kind: version, name: POT, version: 1.0.5
- The pot. Since v1.0.5, it also takes a path
- The pot, with an optional lid (added in v1.0.5)
- The pot. Also takes a path. Added in v1.0.5
+ @Added ´POT´ environment variable to warm the pot
- @Added ´POT´ autocompletion
- @Fixed the new ´POT´ being ignored
+ The pot. Added in v1.0.5
- The pot. Its lid requires v1.0.5 or later
- The pot. Not available in v1.0.5
- The pot. Changed in v1.0.5
- The pot: ´tin´ or ´iron´. The ´iron´ value keeps the heat. Requires v1.0.5 or later
kind: cell, row: POT, column: Purpose, value: 2
+ 2 cups at a time
- Never 2
- 2, before v1.0.5
- 2 (only on Sundays)
- 2 on Sundays
- 2 to 4
- 2 per guest
- More than 2
- 2; 4 on gas
- 2 cups and saucers
kind: cell, row: POT, column: Purpose, value: Read
+ Read (the usual level)
+ ´read´, ´write´
- Read and write
- Read, write, and delete
- Read (and write)
- Read or write
kind: values, name: POT, values: [first, second], complete: true
+ ¶### POT¶¶The matcher tells how the pot was filled:¶¶| Matcher | When |¶| - | - |¶| ´first´ | A |¶| ´second´ | B |
- ¶### POT¶¶These were the matchers:¶¶| Matcher | When |¶| - | - |¶| ´zeroth´ | A |¶| ´first´ | A |¶| ´second´ | B |
- ¶### POT¶¶| Matcher | When |¶| - | - |¶| A file's name | A |¶| ´first´ | A |¶| ´second´ | B |
kind: version, name: claude pot, version: 1.0.5
+ ¶* ´claude pot´: Warms the pot. Requires v1.0.5 or later
- ¶* ´claude pot´: Warms the pot. Use ´--lid´ to cover it. Requires v1.0.5 or later
+ @Added ´claude pot´ command to warm the pot
+ @Added support for ´claude pot´
- @Added ´--lid´ to ´claude pot´`

func TestAnEndlessSentenceIsNotRead(t *testing.T) {
	docs := &Docs{Complete: true}
	docs.Add(Page{Slug: "p", Text: "- `POT`: " + strings.Repeat("removed word ", 20_000)})
	if got := checkOne(t, &Checker{Docs: docs}, "kind: name, name: POT"); got.Status != reports.Review {
		t.Errorf("got %s: %s", got.Status, got.Message)
	}
}

func TestOnlyAKnownFormConfirms(t *testing.T) {
	var claim string
	for line := range strings.Lines(strings.TrimSpace(rewordings)) {
		if strings.HasPrefix(line, "kind") {
			claim = line
			continue
		}
		words := ticks(strings.TrimSpace(line[2:]))
		page, log := "| Name | Purpose |\n| - | - |\n| `POT` | "+words+" |", "## 1.0.9\n- Nothing"
		if note, isNote := strings.CutPrefix(words, "@"); isNote {
			page, log = "", log+"\n## 1.0.5\n- "+note
		} else if strings.HasPrefix(words, "¶") {
			page = strings.ReplaceAll(words, "¶", "\n")
		}
		docs := &Docs{Complete: true}
		docs.Add(Page{Slug: "p", Text: page})
		got := checkOne(t, &Checker{Docs: docs, Changelog: Page{Text: log}}, claim)
		if (got.Status == reports.Pass) != (line[0] == '+') {
			t.Errorf("%s%s    got %s: %s", claim, line, got.Status, got.Message)
		}
	}
}
