package pipeline

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// layers lists the packages bottom up. A package may import only from the layers before its own.
var layers = []string{
	"internal/base/lazy internal/base/plural internal/base/release internal/base/textfile internal/base/proc internal/base/yamlfile internal/dev/fakebuild compare",
	"internal/base/markdown internal/setup/settings internal/setup/versionline internal/command/logfile internal/state/baseline extract reports",
	"internal/changelog internal/check/suite internal/snapshot/probe internal/state/lastrun internal/command/trigger",
	"fetch claims internal/check/override internal/check/notes",
	"internal/config internal/command/followup",
	"internal/pipeline internal/command/scaffold",
	"internal/command/demo",
	"cmd/reverify",
}

// onlyIn names the packages that alone may import something.
var onlyIn = map[string]string{
	"github.com/spf13/cobra":         "cmd/reverify",
	"github.com/yuin/goldmark":       "internal/base/markdown",
	"github.com/PuerkitoBio/goquery": "fetch",
	"github.com/sergi/go-diff":       "compare",
	"reverify/internal/config":       "cmd/reverify internal/pipeline internal/command/scaffold internal/command/demo",
	"net/http":                       "fetch internal/snapshot/probe",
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
