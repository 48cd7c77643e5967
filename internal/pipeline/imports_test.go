package pipeline

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"reverify/internal/testenv"
)

// layers lists the packages bottom up. A package may import only from the layers before its own.
var layers = []string{
	"internal/lazy internal/plural internal/release internal/textfile internal/proc internal/yamlfile internal/fakebuild compare",
	"internal/markdown internal/settings internal/versionline internal/logfile internal/baseline extract reports",
	"internal/changelog internal/suite internal/probe internal/lastrun internal/trigger",
	"fetch claims internal/override internal/impact",
	"internal/config internal/followup",
	"internal/pipeline internal/scaffold",
	"internal/demo",
	"cmd/reverify",
}

// onlyIn names the packages that alone may import something.
var onlyIn = map[string]string{
	"github.com/spf13/cobra":         "cmd/reverify",
	"github.com/yuin/goldmark":       "internal/markdown",
	"github.com/PuerkitoBio/goquery": "fetch",
	"github.com/sergi/go-diff":       "compare",
	"reverify/internal/config":       "cmd/reverify internal/pipeline internal/scaffold internal/demo",
	"net/http":                       "fetch internal/probe",
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), name) })
}

func TestPackagesImportOnlyDownwards(t *testing.T) {
	for _, name := range strings.Fields(strings.Join(layers, " ")) {
		pkg, err := build.ImportDir(testenv.Repo(name), 0)
		testenv.Must(t, err)
		for _, imported := range pkg.Imports {
			if own, isOurs := strings.CutPrefix(imported, "reverify/"); isOurs && (layerOf(own) < 0 || layerOf(own) >= layerOf(name)) {
				t.Errorf("%s imports %s, which is not in a layer below it", name, own)
			}
			for prefix, allowed := range onlyIn {
				if strings.HasPrefix(imported, prefix) && !slices.Contains(strings.Fields(allowed), name) {
					t.Errorf("%s imports %s, which is only for %s", name, imported, allowed)
				}
			}
			if name == "claims" && (imported == "os" || imported == "io/fs") {
				t.Errorf("claims imports %s, but judging does no I/O", imported)
			}
		}
	}
}
