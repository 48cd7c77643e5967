package main

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

// play does the commands of a round on 1.0.1, in which upstream rewords the override and raises a documented default.
func play(t *testing.T, story string) *user {
	u := upgraded(t)
	u.replace("docs/en/tea.md", "default: 8", "default: 9")
	run := func(flags ...string) {
		u.exec(program, append(append([]string{"run"}, u.flags...), flags...)...)
	}
	acts := map[string]func(){
		"run":     func() { run() },
		"log":     func() { run("--write-log") },
		"partial": func() { run("--only", "versions", "--write-log") },
		"rebase":  func() { u.expect(0, "rebase", "--write") },
		"accept":  func() { u.expect(0, "accept") },
		"edit": func() {
			u.replace("文章.md", "8 杯", "9 杯")
			u.replace("claims.yaml", "value: 8", "value: 9")
			u.replace("claims.yaml", "8 杯", "9 杯")
		},
		"upgrade": func() {
			u.write("new.exe", madeUpBuild("1.0.2", strings.Replace(bundled, "twice", "three times", 1), "TEA_CUPS"))
			u.replace("docs/en/changelog.md", "## 1.0.1", "## 1.0.2\n\n- Quieter jugs\n\n## 1.0.1")
		},
	}
	for _, word := range strings.Fields(story) {
		acts[word]()
	}
	return u
}

// bulletOn returns the line of the log that is about a file.
func bulletOn(log, file string) string {
	_, rest, _ := strings.Cut(log, "- `"+file+"`")
	bullet, _, _ := strings.Cut(rest, "\n")
	return strings.ToLower(bullet)
}

func TestTheLogRecordsTheRoundInAnyOrderOfCommands(t *testing.T) {
	for _, story := range []string{
		"run rebase edit log accept",
		"log edit rebase log",
		"log edit run rebase accept",
		"log rebase partial edit log partial",
		"run rebase edit run accept log log",
		"log rebase edit accept log",
		"run accept rebase edit log",
		"run edit partial accept run rebase log accept log",
		"log rebase upgrade run edit log",
		"log rebase edit upgrade log accept log",
	} {
		t.Run(story, func(t *testing.T) {
			log := play(t, story).read("CHANGELOG.md")
			testenv.Equal(t, strings.Count(log, "\n## "), 2)
			testenv.Contains(t, log, "reverify 1.0.0..", "- Mine.")
			testenv.Contains(t, bulletOn(log, "SKILL.md"), "merged", "three times")
			testenv.Contains(t, bulletOn(log, "文章.md"), "edited", "is 9, not 8")
			testenv.Lacks(t, bulletOn(log, "SKILL.md")+bulletOn(log, "文章.md"), "not 8 (open")
			if strings.Contains(story, "accept") {
				testenv.Lacks(t, bulletOn(log, "SKILL.md")+bulletOn(log, "文章.md"), "open")
			}
		})
	}
}

func TestTheEntrySaysOfEachChangeWhetherTheOverrideHasIt(t *testing.T) {
	u := upgraded(t)
	u.expect(1, "run")
	original := u.read("SKILL.md")
	u.expect(0, "rebase", "--write")
	entry := func() string { return bulletOn(u.expect(0, "report", "--format", "md").stdout, "SKILL.md") }
	testenv.Contains(t, entry(), "merged")
	testenv.Contains(t, u.expect(0, "accept").stdout, "It closed no finding")
	testenv.Contains(t, entry(), "merged")

	u = upgraded(t)
	u.expect(1, "run")
	u.write("SKILL.md", strings.Replace(original, "cheap", "dear", 1)) // the line of the change, but not its words
	u.expect(0, "accept")
	testenv.Contains(t, entry(), "not adopted")
	testenv.Lacks(t, entry(), "merged", "edited")

	u.replace("SKILL.md", "twice", "thrice")
	testenv.Contains(t, entry(), "own words")
	testenv.Lacks(t, entry(), "merged", "not adopted")
}

func TestAcceptWritesNoEntryOfItsOwn(t *testing.T) {
	testenv.Lacks(t, play(t, "run accept").read("CHANGELOG.md"), "1.0.1")
}

func TestAPartialRunClosesNothingAndLeavesTheEntry(t *testing.T) {
	u := play(t, "log edit")
	full := u.read("CHANGELOG.md")
	testenv.Equal(t, len(u.report(1, "run", "--only", "versions", "--write-log").Closed), 0)
	testenv.Equal(t, u.read("CHANGELOG.md"), full)
	var closed []string
	for _, result := range u.report(1, "run").Closed {
		closed = append(closed, result.ID+" "+result.Done)
	}
	testenv.Equal(t, strings.Join(closed, ", "), "cups edited")
}

func TestAMachineThatDidNotSeeTheRoundAddsNoEmptyEntry(t *testing.T) {
	u := play(t, "run rebase edit run accept")
	u.expect(0, "versions", "--write")
	u.expect(0, "run", "--write-log")
	log := u.read("CHANGELOG.md")
	u.env = append(u.env, "REVERIFY_CACHE="+t.TempDir())
	testenv.Contains(t, u.expect(0, "run", "--write-log").stderr, "keeps the entry")
	testenv.Equal(t, u.read("CHANGELOG.md"), log)
}
