//go:build unix

package bench

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

type sizes struct{ claims, pages, sentences, releases int }

// The usual sizes are about those of examples/ds, its docs and its changelog; the override is larger.
var usual = sizes{claims: 130, pages: 190, sentences: 400, releases: 370}

func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(format, "#N", strconv.Itoa(i)))
	}
	return out.String()
}

// madeUp writes a setup with an accepted baseline and a pending upgrade. One claim
// in ten has moved and one is missing, so every page is searched.
func madeUp(b *testing.B, program string, n sizes) string {
	dir := b.TempDir()
	write := func(name, text string) { testenv.Write(b, filepath.Join(dir, name), text) }
	for page := range n.pages {
		write(fmt.Sprintf("docs/page%d.md", page), fmt.Sprintf("# Page %d\n\n| Name | Use |\n| - | - |\n", page)+
			repeat(100, fmt.Sprintf("| `TEA_%d_#N_CUPS` | How many cups the pot pours for a guest who asks politely (default: #N) |\n", page)))
	}
	registry := "claims:\n  - {id: gone, kind: name, name: TEA_GONE}\n"
	for i := range n.claims {
		page, cited := i%usual.pages, i%usual.pages
		if i%10 == 0 {
			cited++
		}
		registry += fmt.Sprintf("  - {id: c%d, kind: default, name: TEA_%d_%d_CUPS, value: %[3]d, page: page%d}\n", i, page, i%100, cited)
	}
	write("claims.yaml", registry)
	write("log.md", repeat(n.releases, "## 1.0.#N\n\n"+strings.Repeat("- Fixed the lid of `TEA_#N_1_CUPS` rattling when a guest asked for one more cup\n", 12)+"\n"))
	bundled := "# Workflow authoring reference\n" + repeat(n.sentences, "Pour cup #N for guest #N. ") + "Then hand-author a continuation script."
	write("SKILL.md", strings.ReplaceAll(bundled, "3 for guest", "3 for my guest"))
	for version, text := range map[string]string{"1.0.0": bundled, "1.0.9999": strings.ReplaceAll(bundled, "7 for", "7 slowly for")} {
		write(version+".exe", string(fakebuild.Source(version, nil, fakebuild.Module{Name: "a.js", Source: "var t=" + strconv.Quote(text)})))
	}
	write("reverify.yaml", "claude: 1.0.9999.exe\ndocs: docs\nchangelog: log.md\noverrides: [{skill: workflow-authoring, file: SKILL.md}]")
	process(b, dir, program, "run", "--no-probe", "--claude", "1.0.0.exe")()
	process(b, dir, program, "accept")()
	return dir
}

// The yardstick is the same run at the usual sizes.
func BenchmarkTenTimes(b *testing.B) {
	program := buildProgram(b)
	small, command := madeUp(b, program, usual), []string{program, "run", "--no-probe"}
	for _, what := range []string{"claims", "pages", "override", "changelog"} {
		b.Run(what, func(b *testing.B) {
			n := usual
			*map[string]*int{"claims": &n.claims, "pages": &n.pages, "override": &n.sentences, "changelog": &n.releases}[what] *= 10
			large := madeUp(b, program, n)
			beside(b, process(b, large, command...), process(b, small, command...))
			b.ReportMetric(peak(b, large, command...)/peak(b, small, command...), "memory-ratio")
		})
	}
}
