package main

import (
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}

func TestFinishAcceptsStampsAndLogsTheRunThatWasShown(t *testing.T) {
	u := upgraded(t)
	u.write("reverify.yaml", u.read("reverify.yaml")+"log: CHANGELOG.md\n")
	testenv.Contains(t, lastLine(u.expect(1, "run").stderr), "`reverify fix --write`", "`reverify accept --finish`")
	testenv.Contains(t, lastLine(u.expect(0, "rebase", "--write").stderr), "`reverify accept --finish`")
	testenv.Contains(t, lastLine(u.expect(0, "accept", "--finish").stdout), "Nothing is open")
	testenv.Contains(t, u.read("README.md"), "against 1.0.1 on "+today())
	log := u.read("CHANGELOG.md")
	testenv.Contains(t, log, "reverify 1.0.0..1.0.1", "Merged: “Check every result three times.”", "the version line moved to 1.0.1")
	testenv.Equal(t, u.report(0, "run", "--write-log").Baseline, "1.0.1")
	u.expect(0, "accept", "--finish")
	testenv.Equal(t, u.read("CHANGELOG.md"), log)
}

func TestFinishChangesNothingWhenItFindsWhatWasNotShown(t *testing.T) {
	for news, change := range map[string]func(*user){
		"not been shown":         func(u *user) { u.replace("docs/en/tea.md", "default: 8", "default: 9") },
		"the build is now 1.0.2": func(u *user) { u.write("new.exe", madeUpBuild("1.0.2", bundled, "TEA_CUPS")) },
		"release notes":          func(u *user) { u.replace("docs/en/changelog.md", "- Faster", "- Bluer jugs\n- Faster") },
	} {
		u := upgraded(t)
		u.expect(1, "run")
		before := u.read(baselineFile) + u.read("README.md")
		change(u)
		testenv.Contains(t, u.expect(1, "accept", "--finish").stderr, "not accepted", news)
		testenv.Equal(t, u.read(baselineFile)+u.read("README.md"), before)
		testenv.Contains(t, u.exec(program, "accept", "--finish").stdout, "Accepted the run")
	}
}

func TestAFailKeepsTheVersionLinesUntilItIsWaived(t *testing.T) {
	u := upgraded(t)
	u.write("reverify.yaml", u.read("reverify.yaml")+"log: CHANGELOG.md\n")
	u.replace("docs/en/tea.md", "default: 8", "default: 9")
	u.expect(1, "run")
	testenv.Contains(t, lastLine(u.expect(1, "accept", "--finish").stdout), "`reverify accept --waive cups --why TEXT`")
	testenv.Lacks(t, u.read("README.md"), "1.0.1")

	before := u.read(baselineFile)
	testenv.Contains(t, u.expect(2, "accept", "--waive", "cup", "--why", "so").stderr, "no fail", "cups")
	u.expect(2, "accept", "--waive", "cups")
	u.expect(2, "accept", "--waive", "cups", "--why", " ")
	testenv.Equal(t, u.read(baselineFile), before)

	for _, why := range []string{"no reason yet", "the docs are wrong"} {
		testenv.Contains(t, u.expect(0, "accept", "--waive", "cups", "--why", why).stdout, "It waived 1 fail")
	}
	u.expect(0, "accept", "--finish")
	testenv.Contains(t, u.read("README.md"), "against 1.0.1")
	testenv.Contains(t, bulletOn(u.read("CHANGELOG.md"), "文章.md"), "waived as “the docs are wrong”")
	for _, r := range u.report(0, "run").Results {
		testenv.Equal(t, r.ID == "cups" && r.Step == "claims", r.Waived == "the docs are wrong" && r.Status == reports.Skipped)
	}
	u.replace("docs/en/tea.md", "default: 9", "default: 10")
	testenv.Equal(t, open(u.report(1, "run"), "claims"), "fail claims cups")
}

func TestVersionsAreNotStampedAfterARunWithoutTheProbe(t *testing.T) {
	u := upgraded(t)
	u.expect(1, "run", "--no-probe")
	u.expect(0, "accept")
	u.refusesToStamp("--no-probe")
	testenv.Contains(t, u.expect(1, "accept", "--finish").stdout, "--no-probe")
	testenv.Lacks(t, u.read("README.md"), "1.0.1")
}

func TestAcceptPrintsNoTerminalEscape(t *testing.T) {
	u := upgraded(t)
	u.replace("docs/en/changelog.md", "## 1.0.1\n", "## 1.0.1\n\n- Removed `TEA_CUPS` \x1b]0;title\a\x1b[2J\n")
	u.expect(1, "run")
	said := u.expect(0, "accept").stdout
	testenv.Contains(t, said, "Removed `TEA_CUPS`")
	testenv.Lacks(t, said, "\x1b", "\a")
}

func TestAChangeIsShownOnceTheFileThatReliesOnItCanBeRead(t *testing.T) {
	u := upgraded(t)
	u.replace("docs/en/changelog.md", "## 1.0.1\n", "## 1.0.1\n\n- Removed `TEA_CUPS`\n")
	u.write("reverify.yaml", u.read("reverify.yaml")+"claims: none.yaml\n")
	u.write("none.yaml", "claims: []\n")
	settings := u.read("settings.json")
	u.write("settings.json", settings[:9])
	for range 2 {
		testenv.Lacks(t, open(u.report(1, "run"), "changelog"), "review")
		u.expect(0, "accept")
	}
	u.write("settings.json", settings)
	testenv.Contains(t, open(u.report(1, "run"), "changelog"), "review changelog")
	u.expect(0, "accept")
	testenv.Equal(t, open(u.report(1, "run"), "changelog"), "")
	testenv.Lacks(t, u.read(baselineFile), `"unread"`)
}

func TestATokenInAnOverrideIsInNoReportAndNoStoredFile(t *testing.T) {
	const token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	u := upgraded(t)
	u.replace("SKILL.md", "twice", "with "+token)
	printed := u.expect(1, "run", "--write-log").stdout + u.expect(0, "accept").stdout
	printed += u.expect(1, "run", "--format", "json").stdout + u.expect(0, "report", "--format", "html").stdout
	testenv.Contains(t, printed, "Check every result with …")
	testenv.Lacks(t, printed+u.read("CHANGELOG.md")+u.read(baselineFile), token)
}

func TestFinishWritesNoLogThatTheConfigDoesNotName(t *testing.T) {
	u := upgraded(t)
	before := u.read("CHANGELOG.md")
	u.expect(1, "run")
	u.expect(0, "accept", "--finish")
	testenv.Equal(t, u.read("CHANGELOG.md"), before)
}

func TestAnUpgradeThatOneMachineAcceptedIsRaisedForTheOthersOwnFiles(t *testing.T) {
	first := upgraded(t)
	first.write("reverify.yaml", first.read("reverify.yaml")+"setup: [., ~/.claude]\n")
	testenv.Write(t, filepath.Join(first.home, ".claude", "CLAUDE.md"), "Be brief.\n")
	second := newUser(t, first.dir)
	testenv.Write(t, filepath.Join(second.home, ".claude", "settings.json"), `{"env": {"TEA_POTS": "2"}}`)
	second.exec(program, "run", "--no-probe")
	first.replace("docs/en/changelog.md", "## 1.0.1\n", "## 1.0.1\n\n- Removed `TEA_POTS`\n")
	testenv.Equal(t, open(first.report(1, "run"), "changelog"), "")
	first.expect(0, "accept")
	second.flags = first.flags
	for range 2 {
		testenv.Contains(t, open(second.report(1, "run"), "changelog"), "review changelog")
	}
	second.expect(0, "accept")
	testenv.Equal(t, open(second.report(1, "run"), "changelog")+open(first.report(1, "run"), "changelog"), "")
}
