package markdown

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

const oldDialect = `> ## Documentation Index
> See the index.

# Kettles

export const Spout = () => {
  const css = ` + "`" + `
# Not a heading
}
` + "`" + `;
};

<Note>Never boil it dry.</Note>

<Tabs>
  <Tab title="Gas">
    Light the [hob](/docs/en/hobs) first. {/* min-version: 1.0.0 */}

    <Steps>
      <Step title="Fill it">
        Use cold water.

        ` + "```sh\n        # not a heading\n        ```" + `
      </Step>
      <Step title="Boil it">
        Wait for <name>.
      </Step>
    </Steps>
  </Tab>
</Tabs>

<h2 id="keys">
  Keys
</h2>

| Key             | Use             |
| :-------------- | :-------------- |
| KETTLE\_SIZE    | ` + "`a\\|b`" + ` for \$1 &amp; up |
`

const newDialect = "# Kettles\n\n> [!NOTE]\n> Never boil it dry.\n\n> [tab] Gas\n> Light the [hob](https://example.com/en/hobs.md) first.\n>\n" +
	"> **1. Fill it**\n>\n> Use cold water.\n>\n> ```sh\n> # not a heading\n> ```\n>\n> **2. Boil it**\n>\n> Wait for <name>.\n\n" +
	"## Keys\n\n| Key | Use |\n| - | - |\n| KETTLE_SIZE | `a\\|b` for $1 & up |"

func outline(t *testing.T, page string) string {
	blocks, err := Parse(page)
	testenv.Must(t, err)
	var lines []string
	for _, b := range blocks {
		lines = append(lines, fmt.Sprintf("%d %s", b.Kind, b.Text))
	}
	return strings.Join(lines, "\n")
}

func TestBothDialectsReadAlike(t *testing.T) {
	const want = "1 Kettles\n0 Never boil it dry.\n0 Gas\n0 Light the hob first.\n2 Fill it\n0 Use cold water.\n4 # not a heading\n" +
		"2 Boil it\n0 Wait for <name>.\n1 Keys\n0 Key | Use\n3 KETTLE_SIZE | `a|b` for $1 & up"
	for _, page := range []string{oldDialect, newDialect, "\uFEFF" + strings.ReplaceAll(oldDialect, "\n", "\r\n")} {
		testenv.Equal(t, outline(t, page), want)
		testenv.Equal(t, Title(page), "Kettles")
		testenv.Equal(t, LooksCut(page), false)
	}
}

func TestBlocksKeepTheirLineAndSection(t *testing.T) {
	blocks, err := Parse(oldDialect)
	testenv.Must(t, err)
	row := blocks[len(blocks)-1]
	testenv.Equal(t, row.Line, strings.Count(oldDialect, "\n"))
	testenv.Equal(t, strings.Join(row.Section, "/"), "Kettles/Keys")
}

func TestACutPageLooksCut(t *testing.T) {
	for _, page := range []string{"# A\n\n```sh\nls\n", "# A\n\n<Note>\n  Half of it.\n", "# A\n\n| a | b |\n| - | - |\n| c | d", "# A\n\nIt stops in the mid"} {
		if !LooksCut(page) {
			t.Errorf("%q looks whole", page)
		}
	}
}

func TestPagesPastTheLimitsAreRefused(t *testing.T) {
	for _, page := range []string{strings.Repeat(">", 100) + " a", strings.Repeat("- ", 300) + "a", strings.Repeat("[a](", 6000), strings.Repeat("|a", 300), strings.Repeat("\n", 600_000)} {
		_, err := Parse(page)
		testenv.Fails(t, err, "more than")
	}
}

// Every long word of the real pages, outside tags, links and programs, must be in a block.
func TestRealPagesLoseNothing(t *testing.T) {
	word, markup := regexp.MustCompile(`[A-Za-z]{9,}`), regexp.MustCompile(`(?s)\nexport const .*?\n};|\]\(\S*\)|\n<[A-Z][^\n]*/>|<[A-Za-z/][^<>]*>|\{/\*.*?\*/\}|\n *`+"```"+`[^\n]*`)
	root := testenv.Data(t, "docs/2026-08-22/en")
	pages, err := fs.Glob(os.DirFS(root), "*.md")
	testenv.Must(t, err)
	for _, name := range pages {
		page := testenv.Read(t, filepath.Join(root, name))
		parsed := map[string]bool{}
		for _, w := range word.FindAllString(outline(t, page), -1) {
			parsed[w] = true
		}
		_, body, _ := strings.Cut(page, "\n\n")
		for _, w := range word.FindAllString(markup.ReplaceAllString(body, " "), -1) {
			if !parsed[w] {
				t.Errorf("%s loses %q", name, w)
				break
			}
		}
		if LooksCut(strings.TrimSpace(page)) {
			t.Errorf("%s looks cut", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(oldDialect)
	f.Add(newDialect)
	f.Fuzz(func(t *testing.T, page string) {
		_, _ = Title(page), LooksCut(page)
		blocks, _ := Parse(page)
		for _, b := range blocks {
			if b.Line < 1 || b.Line > strings.Count(page, "\n")+2 || b.Kind == Row && len(b.Cells) != len(b.Header) {
				t.Errorf("malformed block %+v", b)
			}
		}
	})
}
