package changelog

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/base/markdown"
	"reverify/internal/dev/testenv"
)

func entriesAndHeadings(blocks []markdown.Block, _ error) string {
	var out strings.Builder
	for _, b := range blocks {
		if b.Kind == markdown.Item || b.Kind == markdown.Heading {
			fmt.Fprintln(&out, b.Kind, b.Line, b.Text)
		}
	}
	return out.String()
}

func TestPlainEntriesOfTheRealChangelogReadAsTheParserReadsThem(t *testing.T) {
	text := testenv.Read(t, testenv.Data(t, "changelog/2.1.353.md"))
	testenv.Equal(t, entriesAndHeadings(blocksOf(text)) == entriesAndHeadings(markdown.Parse(text)), true)
}

func FuzzPlainEntry(f *testing.F) {
	for _, entry := range []string{"Added `a_b` <x>", "A *b* ` c `", "[IDE] A [b](c)", "A `b", "A\n  b", "A\nb", "A &amp; \\~"} {
		f.Add(entry)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		text := "## 1.0.1\n\n- " + entry + "\n- Last\n"
		blocks, err := markdown.Parse(text)
		if err == nil && strings.Count(entry, "\n") < 2 {
			testenv.Equal(t, entriesAndHeadings(blocksOf(text)), entriesAndHeadings(blocks, err))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := testenv.Read(b, testenv.Data(b, "changelog/2.1.353.md"))
	for name, read := range map[string]func(string) ([]markdown.Block, error){"shortcut": blocksOf, "parser": markdown.Parse} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = read(text)
			}
		})
	}
}
