package extract

import (
	"strings"
	"testing"

	"reverify/compare"
	"reverify/internal/dev/testenv"
)

func realText(t *testing.T, platform, version, like string) Text {
	t.Helper()
	build, err := Open(testenv.Build(t, platform, version))
	testenv.Must(t, err)
	defer build.Close()
	stated, err := build.Version()
	testenv.Must(t, err)
	testenv.Equal(t, stated, version)
	markers, _ := MarkersFor("workflow-authoring")
	text, err := build.Text(markers, like)
	testenv.Must(t, err)
	return text
}

func TestRealSourceEqualsWhatTheBuildSends(t *testing.T) {
	want := testenv.Read(t, testenv.Data(t, "rendered/2.1.322.md"))
	for _, build := range [][2]string{
		{"win32-x64", "2.1.267"}, {"win32-x64", "2.1.280"}, {"win32-x64", "2.1.282"}, {"win32-x64", "2.1.322"}, {"linux-x64", "2.1.322"}, {"darwin-arm64", "2.1.322"},
	} {
		if realText(t, build[0], build[1], "").Marked() != want {
			t.Errorf("%s differs", build)
		}
	}
}

func TestRealPiecesCoverWhatTheBuildSends(t *testing.T) {
	like, want := testenv.Read(t, testenv.Data(t, "rendered/2.1.322.md")), testenv.Read(t, testenv.Data(t, "rendered/2.1.358.md"))
	text := realText(t, "win32-x64", "2.1.358", like)
	rest, covered := want, 0
	for _, part := range text.Parts {
		if part.Unread {
			continue
		}
		_, after, found := strings.Cut(rest, part.Text)
		if !found {
			t.Fatalf("not in order in the real text: %.80q", part.Text)
		}
		rest, covered = after, covered+len(part.Text)
	}
	if t.Logf("read %.2f%%", 100*float64(covered)/float64(len(want))); 100*covered < 99*len(want) {
		t.Error("less than 99% was read")
	}
	for _, platform := range []string{"linux-x64", "darwin-arm64"} {
		testenv.Equal(t, realText(t, platform, "2.1.358", like).Marked() == text.Marked(), true)
	}
}

func TestRealBuildsOnBothSidesOfTheBoundaryAgree(t *testing.T) {
	source := realText(t, "win32-x64", "2.1.337", "")
	testenv.Contains(t, source.Marked(), "⟦"+RunTimeValue+"⟧")
	testenv.Equal(t, len(compare.Diff(source.String(), realText(t, "win32-x64", "2.1.339", source.Marked()).String())), 0)
}

func TestRealChangeFrom260To267IsOneParagraph(t *testing.T) {
	changes := compare.Diff(realText(t, "win32-x64", "2.1.260", "").String(), realText(t, "win32-x64", "2.1.267", "").String())
	if len(changes) != 1 || changes[0].Old != "" || !strings.Contains(changes[0].New, "CLAUDE.md files") {
		t.Errorf("changes: %+v", changes)
	}
}
