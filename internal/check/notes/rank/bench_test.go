package rank

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
)

// BenchmarkRank ranks the 3,679 real entries after 2.1.322 against agents of 40 lines. The lines are older entries,
// which share more terms and names with the due ones than a real setup's do.
func BenchmarkRank(b *testing.B) {
	log, err := changelog.Parse(testenv.Read(b, testenv.Data(b, "changelog/2.1.353.md")))
	testenv.Must(b, err)
	var lines []string
	for _, rel := range log.Between("0.0.0", "2.1.322") {
		for _, entry := range rel.Entries {
			lines = append(lines, entry.Text)
		}
	}
	for _, files := range []int{5, 50, 500} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			agents := map[string]string{}
			for i := range files {
				from := i * 40 % (len(lines) - 40)
				body := strings.Join(lines[from:from+40], fmt.Sprintf(" %d\n", i))
				agents[fmt.Sprintf("agents/a%d.md", i)] = agent(fmt.Sprint("a", i), body)
			}
			mine := mineOf(b, agents)
			b.ReportAllocs()
			for b.Loop() {
				Rank(log, log.Between("2.1.323", "2.1.353"), mine)
			}
		})
	}
}
