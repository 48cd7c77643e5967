package main

import (
	"os"
	"testing"

	"reverify/internal/dev/testenv"
)

// rebased is an upgraded user with nothing left but the version line.
func rebased(t *testing.T) *user {
	u := upgraded(t)
	u.expect(1, "run")
	u.expect(0, "rebase", "--write")
	return u
}

func (u *user) refusesToStamp(why string) {
	u.t.Helper()
	before := u.read("README.md")
	testenv.Contains(u.t, u.expect(1, "versions", "--write").stderr, why)
	testenv.Equal(u.t, u.read("README.md"), before)
}

func TestVersionsAreNotStampedWhileAReleaseNoteIsOpen(t *testing.T) {
	u := rebased(t)
	u.replace("docs/en/changelog.md", "## 1.0.1\n", "## 1.0.1\n\n- Removed `TEA_CUPS`\n")
	testenv.Contains(t, open(u.report(1, "run")), "review changelog")
	u.refusesToStamp("open")
	u.expect(0, "accept")
	u.expect(0, "versions", "--write")
	testenv.Contains(t, u.read("README.md"), "against 1.0.1")
}

func TestVersionsAreNotStampedWhileSomethingIsUnchecked(t *testing.T) {
	u := rebased(t)
	u.expect(1, "run")
	u.expect(1, "run", "--only", "versions")
	u.refusesToStamp("left out some steps")
	u.write("reverify.yaml", u.read("reverify.yaml")+"suites: [{name: guard, run: [no-such-program]}]\n")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.refusesToStamp("guard: did not start")
}

func TestTwoNamesOfOneFileLoseNoUpdate(t *testing.T) {
	u := rebased(t)
	u.write("README.md", "Checked against 1.0.0 on 2020-01-01.\nMade for 1.0.0.\n")
	testenv.Must(t, os.Link(u.path("README.md"), u.path("LINK.md")))
	u.replace("reverify.yaml", "versions: [", "versions: [{file: LINK.md, pattern: 'for {version}'}, {file: ./README.md, pattern: 'against {version}'}, ")
	u.expect(1, "run")
	u.expect(0, "versions", "--write")
	want := "Checked against 1.0.1 on " + today() + ".\nMade for 1.0.1.\n"
	testenv.Equal(t, u.read("README.md")+u.read("LINK.md"), want+want)
}

func TestVersionsListsWhatItLeft(t *testing.T) {
	u := rebased(t)
	u.write("README.md", "Checked against 1.0.0 on 2020-01-01 (notes 0.9.1-0.9.5).\nTested with 1.0.0.\nNew in 0.9.0 and 11.0.0.\n")
	u.write("CLAUDE.md", "# Rules\n\nTrue as of 1.0.0.\n")
	u.expect(1, "run")
	remarks := u.expect(0, "versions", "--write").stderr
	testenv.Contains(t, remarks, "README.md:1 gets 1.0.1, but also says 0.9.1, 0.9.5", "README.md:2 says 1.0.0", "CLAUDE.md:3 says 1.0.0")
	testenv.Lacks(t, remarks, "README.md:3")
}
