package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/command/trigger"
	"reverify/internal/dev/testenv"
)

func TestTheHookUsesOnlyItsOwnConfigAndAlwaysExits0(t *testing.T) {
	u := madeUpUser(t)
	settingsFile := testenv.Write(t, filepath.Join(u.home, ".claude", "settings.json"), "{\n  \"model\": \"opus\"\n}\n")
	u.expect(0, "hook", "install")
	installed := testenv.Read(t, settingsFile)
	testenv.Contains(t, u.expect(0, "hook", "install").stdout, "already")
	testenv.Equal(t, testenv.Read(t, settingsFile), installed)
	testenv.Equal(t, testenv.Read(t, settingsFile+".reverify-1.bak"), "{\n  \"model\": \"opus\"\n}\n")
	var registered struct {
		Hooks map[string][]struct{ Hooks []trigger.Command }
	}
	testenv.Must(t, json.Unmarshal([]byte(installed), &registered))
	hook := registered.Hooks["SessionStart"][0].Hooks[0]

	session := *u
	session.dir = t.TempDir()
	session.write("reverify.yaml", "this: would be an error")
	fire := func() string { return session.expect(0, hook.Args...).stdout }
	u.write("old.exe", madeUpBuild("1.0.0", strings.Replace(bundled, "twice", "again", 1), "TEA_CUPS")) // the same version, another file
	testenv.Equal(t, fire(), "")
	var told string
	testenv.Eventually(t, "the review ends", func() bool { told = fire(); return told != "" })
	testenv.Contains(t, told, `{"systemMessage":"reverify: Claude Code 1.0.0: `, "SKILL.md", "reverify report --config", "report.html")
	testenv.Equal(t, fire(), "")
	testenv.Must(t, os.Remove(u.path("reverify.yaml")))
	testenv.Contains(t, fire(), "cannot watch for upgrades")
	testenv.Contains(t, session.expect(0, "hook", "session-start", "--bogus").stdout, "systemMessage")
	u.expect(0, "hook", "remove")
	testenv.Equal(t, testenv.Read(t, settingsFile), "{\n  \"model\": \"opus\"\n}\n")
}

// sessionStarts fires the hook for the config here, watching new.exe, and returns what it says.
func (u *user) sessionStarts(env ...string) string {
	u.t.Helper()
	session := *u
	session.env = slices.Concat(u.env, env)
	return session.expect(0, "hook", "session-start", "--config", u.path("reverify.yaml"), "--claude", u.path("new.exe")).stdout
}

// reviewInBackground does what the hook starts, and waits for it.
func (u *user) reviewInBackground() {
	u.t.Helper()
	u.expect(0, "hook", "review", "an identity", "--config", u.path("reverify.yaml"), "--claude", u.path("new.exe"))
}

func TestAcceptTakesTheRunThatWasReadAndNotABackgroundOne(t *testing.T) {
	u := madeUpUser(t)
	u.expect(0, "run")
	u.reviewInBackground()
	testenv.Contains(t, u.expect(0, "accept").stdout, "run on 1.0.0", "later review of 1.0.1")
	testenv.Equal(t, open(u.report(1, "run", "--claude", "new.exe"), "compare"), "review compare workflow-authoring:1")
}

func TestABackgroundRunIsAcceptedOnceItIsShown(t *testing.T) {
	u := madeUpUser(t)
	u.reviewInBackground()
	u.refusesToAccept("`reverify report`")
	testenv.Contains(t, u.expect(0, "rebase").stdout, "three times")
	testenv.Equal(t, u.report(0, "report").Version, "1.0.1")
	testenv.Contains(t, u.expect(0, "accept").stdout, "run on 1.0.1")
}

func TestASessionThatNobodyReadsLeavesTheNotice(t *testing.T) {
	u := madeUpUser(t)
	testenv.Equal(t, u.sessionStarts("CLAUDE_CODE_SESSION_ATTENDED=0"), "")
	testenv.Eventually(t, "the review ends", func() bool {
		states, _ := filepath.Glob(filepath.Join(u.home, "cache", "runs", "*", "trigger.json"))
		state, _ := os.ReadFile(states[0]) // Windows refuses while it is replaced
		return strings.Contains(string(state), "SKILL.md")
	})
	testenv.Equal(t, u.sessionStarts("CLAUDE_CODE_SESSION_ATTENDED=0"), "")
	testenv.Contains(t, u.sessionStarts("CLAUDE_CODE_SESSION_ATTENDED=1"), "Claude Code 1.0.1", "SKILL.md")
}
