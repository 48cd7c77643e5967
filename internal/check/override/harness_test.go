package override

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"reverify/extract"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

var markers = extract.Markers{Start: "# Sorting socks", End: "close the drawer."}

// user plays the commands on one override, as the pipeline and the follow-ups wire them.
type user struct {
	Override
	t    *testing.T
	last bundled.Reading
}

func newUser(t *testing.T, text string) *user {
	return &user{Override: Override{Skill: "socks", File: "SKILL.md", Text: text}, t: t}
}

func open(t *testing.T, data []byte) *extract.Build {
	build, err := extract.Open(testenv.Write(t, filepath.Join(t.TempDir(), "claude.exe"), data))
	testenv.Must(t, err)
	t.Cleanup(func() { build.Close() })
	return build
}

func source(version, text string) []byte {
	return fakebuild.Source(version, nil, fakebuild.Module{Name: "a.js", Source: "var t=" + strconv.Quote(text)})
}

func (u *user) scan(data []byte) *user { return u.scanBuild(open(u.t, data)) }

func (u *user) scanBuild(build *extract.Build) *user {
	u.Version, _ = build.Version()
	u.last = bundled.Read(u.t.Context(), build, nil, bundled.Wanted{Skill: u.Skill, Markers: markers, Like: u.Like()})
	return u
}

// probe stands for a run in which the build sent the marked text, and the scan agreed.
func (u *user) probe(version, marked string) *user {
	text := extract.ParseMarked(marked)
	u.Version, u.last = version, bundled.Reading{Probed: true, Text: text, Scan: text}
	return u
}

func (u *user) accept() *user {
	if record, mayStore := u.Record(u.last, true); mayStore {
		u.Accepted = record
	}
	if u.Merged.Base != u.Accepted.ID() {
		u.Merged = baseline.Merged{}
	}
	return u
}

func (u *user) rebase() Rebased {
	rebased := u.Rebase(u.last.Text, u.last.Local, MarkConflicts)
	if rebased.Text != u.Text {
		u.Text, u.Merged = rebased.Text, rebased.Record
	}
	return rebased
}

func (u *user) edit(old, updated string) {
	u.t.Helper()
	testenv.Contains(u.t, u.Text, old)
	u.Text = strings.Replace(u.Text, old, updated, 1)
}

func (u *user) results() []reports.Result {
	return append(u.Extraction(u.last), u.Comparison(u.last)...)
}

func (u *user) first() reports.Result { return u.Comparison(u.last)[0] }

// open returns the ids of what is neither passed nor skipped.
func (u *user) open() string {
	var ids []string
	for _, result := range u.results() {
		testenv.Equal(u.t, result.Subject, "socks")
		if result.Status != reports.Pass && result.Status != reports.Skipped {
			ids = append(ids, fmt.Sprint(result.Status, " ", result.ID))
		}
	}
	return strings.Join(ids, ", ")
}
