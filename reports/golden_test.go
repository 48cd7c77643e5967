package reports

import (
	"testing"

	"reverify/internal/dev/testenv"
)

func TestEachFormatMatchesItsGoldenFile(t *testing.T) {
	const saved = "testdata/golden/report"
	report := round()
	asJSON, err := report.JSON()
	testenv.Must(t, err)
	page, err := report.HTML()
	testenv.Must(t, err)
	for extension, got := range map[string]string{
		".json": asJSON, ".html": page, ".txt": report.Text(false),
		".summary": report.Summary(), ".annotations": report.Annotations("ds"), ".outputs": report.Outputs("CHANGELOG.md"),
	} {
		testenv.Golden(t, saved+extension, got)
	}
}
