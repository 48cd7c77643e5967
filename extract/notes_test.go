package extract

import (
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

func notesOf(t *testing.T, path string) (string, error) {
	build, err := Open(path)
	testenv.Must(t, err)
	defer build.Close()
	return build.Notes()
}

func TestNotesAreTheLongestStringThatStartsWithARelease(t *testing.T) {
	const notes = "## 1.0.1\n\n- Added cups\n"
	path := filepath.Join(t.TempDir(), "claude.exe")
	got, err := notesOf(t, testenv.Write(t, path, fakebuild.Source("1.0.2", []string{"## 1. Steps", notes})))
	testenv.Must(t, err)
	testenv.Equal(t, got, notes)
	_, err = notesOf(t, testenv.Write(t, path, fakebuild.Source("1.0.2", []string{"cups"})))
	testenv.Fails(t, err, "no release notes")
}

func TestRealBuildsHoldTheNotesOfEarlierReleases(t *testing.T) {
	for version, newest := range map[string]string{"2.1.322": "2.1.319", "2.1.358": "2.1.353"} {
		got, err := notesOf(t, testenv.Build(t, "win32-x64", version))
		testenv.Must(t, err)
		testenv.Equal(t, strings.HasPrefix(got, "## "+newest+"\n"), true)
		testenv.Equal(t, strings.Count(got, "\n## "), 7)
	}
}
