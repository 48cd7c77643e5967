package docpage

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// What a passage confirms is tested where it is judged, in the tables of package claims.

func page(text string) *Page { return New("p", "", strings.ReplaceAll(text, "´", "`"), nil) }

func TestEntriesAreFoundByEverySpellingOfTheirName(t *testing.T) {
	p := page(`# Tea

| Flag | Purpose |
| - | - |
| ´-l, --leaf <name>´ | The leaf |
| ´/brew [leaf]´ | Brews |

## Pots

* ´lidShape´: Its lid
* ´cup.lidShape´ or ´urn.spoutSize´: Another
* ´jug.spoutSize´: A third

Prose that has ´TEA_CUPS´ is no entry.`)
	for name, want := range map[string]string{
		"-l": "5", "--leaf": "5", "/brew": "6", "pots.lidShape": "10", "cup.lidShape": "11", "spoutSize": "1112",
		"tray.lidShape": "", "TEA_CUPS": "",
	} {
		got := ""
		for _, e := range p.Entries(name, "") {
			got += fmt.Sprint(e.Passage().Line)
		}
		if got != want {
			t.Errorf("%s: got the lines %q, want %q", name, got, want)
		}
	}
}

func TestTheUnitOfABareDefaultComesFromTheNameOrTheEntry(t *testing.T) {
	for want, e := range map[string]Definition{
		"ms": Described("TEA_WAIT_MS", "The wait (default: 5)"),
		"s":  Described("TEA_WAIT", "The wait in seconds (default: 5)"),
		"":   Described("TEA_CUPS", "Cups (default: 5)", "They cool in minutes"),
	} {
		testenv.Equal(t, e.Defaults().Unit, want)
	}
}

func TestRoleInNote(t *testing.T) {
	for note, want := range map[string]Role{
		"Added `--lid` flag to cover the pot":     Introduces,
		"Renamed `--cap` to `--lid`":              Introduces,
		"Fixed `--lid` rattling":                  Presupposes,
		"Added `--lid` support to the urn":        Mentions,
		"Added `--lid` to the allowlist":          Mentions,
		"Fixed the spill; pass `--lid` to opt in": Mentions,
	} {
		if got := RoleInNote(note, "--lid"); got != want {
			t.Errorf("%s: got %d, want %d", note, got, want)
		}
	}
}

func TestMayHoldLooksPastMarkupAndLinks(t *testing.T) {
	p := page("Guests **don't** need a [saucer](/en/saucers) to drink 绿茶.")
	for phrase, want := range map[string]bool{"don’t need a saucer to drink": true, "绿茶": true, "红茶": false, "saucers": false} {
		testenv.Equal(t, p.MayHold(Squash(phrase)), want)
	}
}
