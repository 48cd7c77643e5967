package claims

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func checkerOf(t *testing.T, snapshot string) *Checker {
	k := &Checker{Docs: &Docs{Complete: true}}
	dir := testenv.Data(t, snapshot+"/en")
	testenv.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if slug, isPage := strings.CutSuffix(name, ".md"); isPage {
			k.Docs.Add(Page{Slug: slug, Text: testenv.Read(t, path.Join(dir, name))})
		}
		return err
	}))
	k.Changelog.Text = testenv.Read(t, path.Join(dir, "changelog.md"))
	k.DocsVersion = changelog.NewestIn(k.Changelog.Text)
	return k
}

// No untrue claim may pass and no true one fail, and nine in ten of the true ones must be confirmed.
func TestModelLabelledCases(t *testing.T) {
	checkers := map[string]*Checker{}
	truths, confirmed := 0, 0
	for file, root := range map[string]string{
		"claim-cases.jsonl": "docs", "claim-cases-2.jsonl": "docs", "more-docs/cases.jsonl": "more-docs",
	} {
		for line := range strings.Lines(testenv.Read(t, testenv.Data(t, file))) {
			var c struct {
				Docs, Truth string
				Claim       Claim
			}
			testenv.Must(t, yaml.Unmarshal([]byte(line), &c))
			if checkers[c.Docs] == nil {
				checkers[c.Docs] = checkerOf(t, root+"/"+c.Docs)
			}
			got, isTrue := checkers[c.Docs].Check([]Claim{c.Claim})[0], c.Truth == "true"
			if isTrue && got.Status == reports.Fail || !isTrue && got.Status == reports.Pass {
				t.Errorf("%s is %s, but got %s: %s", c.Claim.ID, c.Truth, got.Status, got.Message)
			}
			if isTrue {
				truths++
			}
			if isTrue && got.Status == reports.Pass {
				confirmed++
			}
		}
	}
	t.Logf("confirmed %d of %d true claims", confirmed, truths)
	if truths == 0 || 10*confirmed < 9*truths {
		t.Error("that is under 90%")
	}
}
