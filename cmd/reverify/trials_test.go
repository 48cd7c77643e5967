package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"reverify/internal/dev/testenv"
)

// settingsUser has one settings file, which the config names, and a real build.
func settingsUser(t *testing.T, config string) *user {
	u := newUser(t, filepath.Join(t.TempDir(), "我的 ds"))
	u.write("reverify.yaml", fmt.Sprintf("claude: %q\nsettings: [settings.json]\n%s", testenv.RunnableBuild(t, "2.1.358"), config))
	return u
}

func TestRealAgentsAndKeysAcrossAnUpgrade(t *testing.T) {
	u := settingsUser(t, "")
	u.write("settings.json", `{"modelSettings": {"us.anthropic.claude-opus-5-5": {"effortLevel": "xhigh"}}}`)
	u.write("agents/scout.md", "---\nname: scout\ndescription: Looks\nmodel: haiku\neffort: low\ntools: Read\n---\nLook.\n")
	u.write("p/.claude-plugin/plugin.json", `{"name": "p"}`)
	u.flags = []string{"--only", "probe,setup", "--claude", testenv.RunnableBuild(t, "2.1.282")}
	u.exec(program, append([]string{"run"}, u.flags...)...)
	u.expect(0, "accept")

	u.flags[3] = testenv.RunnableBuild(t, "2.1.358")
	testenv.Contains(t, u.expect(1, "run").stdout, "agents/scout.md:5", "now takes effect", "rename the key to `claude-opus-5-6`")
	u.replace("settings.json", "5-5", "5-6")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.expect(0, "run")

	u.write("settings.local.json", `{"effortLevel": "low"}`)
	u.write("p/.claude-plugin/plugin.json", "{\"name\": \"p\",\n\"version\": 1}")
	testenv.Contains(t, u.expect(1, "run").stdout, "asks for effort xhigh, and the build sends low", "plugin.json:2")
}

func TestTheHookIsNotInstalledWhereItWouldNotRun(t *testing.T) {
	u := madeUpUser(t)
	for text, want := range map[string]string{`{"model": "opus",}`: "trailing comma", `{"disableAllHooks": true}`: "disableAllHooks"} {
		u.write("mine.json", text)
		testenv.Contains(t, u.expect(2, "hook", "install", "--settings", "mine.json").stderr, "mine.json:1", want)
		testenv.Equal(t, u.read("mine.json"), text)
	}
}
