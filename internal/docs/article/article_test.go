package article

import (
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestLinesKeepTheirNumbersAndLoseTheirAddresses(t *testing.T) {
	lines := Lines("---\ntitle: Tea\n---\nSee TEA\\_CUPS at https://tea.invalid/cups.\r\n```\nbrew. pour\n```")
	testenv.Equal(t, fmt.Sprint(lines), "[{4 See TEA_CUPS at   [https://tea.invalid/cups] false} {6 brew. pour [] true}]")
	testenv.Equal(t, len(lines[1].Sentences()), 0)
}

func TestFiguresAreInEnglishAndNotTheAuthorsOwn(t *testing.T) {
	for text, want := range map[string]string{
		"超过 150 万 token 会警告":             "1500000 token true;",
		"等 1 小时":                         "1 hour  false;",
		"最多 200 行":                       "200 line true;",
		"It pours up to 8 cups":          "8 cup true;",
		"本机默认 30 分钟":                     "",
		"此前默认 30 分钟":                     "",
		"In 2.1.7 it defaults to Opus 5": "",
	} {
		got := ""
		for _, f := range (Line{Text: text}).Figures() {
			got += fmt.Sprintf("%s %s %v;", f.Value, f.Noun, f.IsLimit)
		}
		testenv.Equal(t, got, want)
	}
}

func TestTheDefaultThatASentenceGives(t *testing.T) {
	for text, want := range map[string]string{
		"TEA_CUPS 默认 8":                      "8",
		"TEA_CUPS 默认关闭":                      "off",
		"The default for `TEA_CUPS` is 8":    "8",
		"TEA_CUPS defaults to 5 minutes":     "5 minutes",
		"TEA_CUPS defaults to the pot's own": "",
		"In my setup TEA_CUPS defaults to 8": "",
	} {
		line, got := Line{Text: text}, ""
		for _, word := range line.Words() {
			if stated, isGiven := line.Default(word); isGiven && word.IsName {
				got += stated.Value
			}
		}
		testenv.Equal(t, got, want)
	}
}

func TestPrecedenceNeedsOneThingOnEachSide(t *testing.T) {
	for text, want := range map[string]string{
		"TEA_JUG overrides TEA_EWER":            "[TEA_JUG TEA_EWER]",
		"项目设置位于用户设置之上。":                         "[project settings user settings]",
		"TEA_JUG never overrides TEA_EWER":      "[]",
		"TEA_JUG or TEA_URN overrides TEA_EWER": "[]",
	} {
		items, _ := Line{Text: text}.Precedence()
		testenv.Equal(t, fmt.Sprint(items), want)
	}
}

func TestAQuotationIsTheDocsOnlyIfTheLineSaysSo(t *testing.T) {
	const words = "guests need a saucer"
	for text, want := range map[string]string{
		`The docs say "` + words + `".`:  "[" + words + "] [] true",
		`A friend says "` + words + `".`: "[" + words + "] [] false",
		`有人写过“` + words + `”。`:           "[] [" + words + "] false",
	} {
		line := Line{Text: text}
		testenv.Equal(t, fmt.Sprint(line.Quotations(), line.BareQuotations(), line.CreditsDocs(words)), want)
	}
}
