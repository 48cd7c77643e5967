package pipeline

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// layers lists the folders bottom up. A package may import from the layers before its own, and from its own folder.
var layers = []string{
	"internal/base",
	"internal/dev/fakebuild internal/stepname internal/names compare",
	"internal/secret internal/shell internal/session internal/docs",
	"internal/changelog internal/setup extract reports",
	"internal/snapshot fetch",
	"internal/rehearsal",
	"claims internal/state",
	"internal/check internal/config",
	"internal/pipeline",
	"internal/command",
	"cmd",
}

// onlyIn names the folders that alone may import something.
var onlyIn = map[string]string{
	"github.com/spf13/cobra":         "cmd",
	"github.com/yuin/goldmark":       "internal/base/markdown",
	"github.com/PuerkitoBio/goquery": "fetch",
	"github.com/sergi/go-diff":       "compare",
	"reverify/internal/config":       "cmd internal/pipeline internal/command",
	"net/http":                       "fetch internal/session",
}

// neverIn names the folders that may not import something, though their layer would allow it.
var neverIn = map[string]string{
	"reverify/reports": "internal/snapshot",
	"os":               "claims",
	"io/fs":            "claims",
}

// folderOf returns the one of the folders that holds the package, or nothing.
func folderOf(name, folders string) string {
	for _, folder := range strings.Fields(folders) {
		if strings.HasPrefix(name+"/", folder+"/") {
			return folder
		}
	}
	return ""
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return folderOf(name, layer) != "" })
}

func checkImport(t *testing.T, name, imported string) {
	all := strings.Join(layers, " ")
	own, isOurs := strings.CutPrefix(imported, "reverify/")
	if isOurs && folderOf(own, all) != folderOf(name, all) && (layerOf(own) < 0 || layerOf(own) >= layerOf(name)) {
		t.Errorf("%s imports %s, which is not in a layer below it", name, own)
	}
	for prefix, allowed := range onlyIn {
		if strings.HasPrefix(imported, prefix) && folderOf(name, allowed) == "" {
			t.Errorf("%s imports %s, which is only for %s", name, imported, allowed)
		}
	}
	if folderOf(name, neverIn[imported]) != "" {
		t.Errorf("%s imports %s, which it must not know", name, imported)
	}
}

func TestPackagesImportOnlyDownwards(t *testing.T) {
	for _, folder := range strings.Fields(strings.Join(layers, " ")) {
		testenv.Must(t, fs.WalkDir(os.DirFS(testenv.Repo(".")), folder, func(name string, entry fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			if err != nil || !entry.IsDir() {
				return err
			}
			pkg, _ := build.ImportDir(testenv.Repo(name), 0) // a folder with no code has no imports
			for _, imported := range pkg.Imports {
				checkImport(t, name, imported)
			}
			return nil
		}))
	}
}
