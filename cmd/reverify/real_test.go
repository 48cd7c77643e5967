package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reverify/claims"
	"reverify/extract"
	"reverify/internal/dev/testenv"
	"reverify/internal/snapshot/probe"
)

const overrideFile = "skills/workflow-authoring/SKILL.md"

// realUser has examples/ds with the August docs, and made-up suites that print what the real ones do.
func realUser(t *testing.T) *user {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: puts pwsh on a scratch PATH with a shell script")
	}
	u := newUser(t, testenv.Setup(t))
	u.canRun("pwsh")
	u.write("hooks/tests/hook-tests.ps1", `1..59 | ForEach-Object { "[PASS] case${_}: got deny (expected deny)" }`)
	u.write("hooks/tests/hook-tests-adversarial.ps1", `1..71 | ForEach-Object { "[PASS] case${_}: got deny (expected deny)" }`)
	u.flags = []string{"--docs", testenv.Data(t, "docs/2026-08-22"), "--changelog", testenv.Data(t, "changelog/2.1.240.md")}
	return u
}

func TestRealUpgradeOnWindowsBuilds(t *testing.T) {
	u := realUser(t)
	u.expect(1, "run", "--claude", testenv.Build(t, "win32-x64", "2.1.322"))
	u.expect(0, "accept")
	args := []string{"run", "--claude", testenv.Build(t, "win32-x64", "2.1.358"), "--format", "md"}
	entry := u.expect(1, args...).stdout
	testenv.Contains(t, entry, "## 2.1.358 (", "Verify in batches", "failed or never-started", "Concurrent agent() calls", "59 of 59", "71 of 71", "claims 95 of")
	testenv.Lacks(t, entry, "**fail**")
	testenv.Equal(t, u.expect(1, args...).stdout, entry)

	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "with 0 conflicts")
	testenv.Contains(t, u.read(overrideFile), "agent(verifyPrompt(b), {model: 'sonnet', schema: VERDICTS_SCHEMA})")
	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "nothing to merge")
	testenv.Equal(t, open(u.report(1, args[:3]...), "compare"), "")
}

func TestRealChangelogLeadsWithTheUsersSettings(t *testing.T) {
	u := realUser(t)
	u.expect(0, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.200"))
	u.expect(0, "accept")
	text := u.expect(1, "run", "--only", "changelog", "--claude", testenv.Build(t, "win32-x64", "2.1.240")).stdout
	lines := strings.Split(text, "\n")
	testenv.Contains(t, strings.Join(lines[:13], "\n"), "MAX_CONCURRENT_SUBAGENTS", "workflowSizeGuideline", "SPAWN_DEPTH")
	testenv.Equal(t, len(lines) < 50, true)
}

func TestRealOppositeSubagentOrders(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.write("claims.yaml", `claims:
  - {id: theirs, kind: order, page: sub-agents, items: [CLAUDE_CODE_SUBAGENT_MODEL, per-invocation, frontmatter, main conversation]}
  - {id: yours, kind: order, page: sub-agents, items: &yours [per-invocation, frontmatter, CLAUDE_CODE_SUBAGENT_MODEL, main conversation]}
  - {id: dated, kind: order, page: sub-agents, items: *yours, since: 2.1.251}`)
	report := u.report(1, "claims", "check", "claims.yaml", "--docs", testenv.Data(t, "docs/2026-08-22"))
	testenv.Equal(t, open(report), "fail claims yours\nunknown claims dated")
	testenv.Contains(t, report.Results[1].Message, "CLAUDE_CODE_SUBAGENT_MODEL > per-invocation", "not per-invocation > frontmatter")
}

func TestRealArticlesDraftALoadableRegistry(t *testing.T) {
	u := newUser(t, testenv.Data(t, "user/articles"))
	registry, err := claims.Parse("draft", u.expect(0, "claims", "suggest", "*", "--docs", testenv.Data(t, "docs/2026-08-22")).stdout)
	testenv.Must(t, err)
	testenv.Equal(t, len(registry.Claims) >= 100, true)
	drafted := map[string]bool{}
	for _, c := range registry.Claims {
		drafted[c.Kind+" "+c.Name] = true
	}
	for _, name := range strings.Fields("omitClaudeMd /subtask --agents claude-code-guide statusline-setup SubagentHandback prompt_id maxTurns Stop") {
		testenv.Equal(t, name+fmt.Sprint(drafted["name "+name]), name+"true")
	}
	testenv.Equal(t, drafted["default switchModelsOnFlag"] || drafted["name LangChain"], false)
}

func TestRealBaselineFromOneMethodIsQuietOnTheOther(t *testing.T) {
	probed := []string{"--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "compare,probe"}
	scanned := []string{"--claude", testenv.Build(t, "win32-x64", "2.1.358"), "--only", "compare"}
	for _, order := range [][2][]string{{probed, scanned}, {scanned, probed}} {
		u := realUser(t)
		u.write("reverify.yaml", "overrides: [{skill: workflow-authoring, file: "+overrideFile+"}]")
		u.expect(1, append([]string{"run"}, order[0]...)...)
		u.expect(0, "accept")
		u.expect(0, append([]string{"run"}, order[1]...)...)
	}
}

func TestRealProbeAnswersForAnyBundledSkill(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.flags = []string{"--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "compare,probe"}
	u.write("SKILL.md", u.expect(0, "probe", u.flags[0], u.flags[1], "--skill", "simplify").stdout+"\nMine.\n")
	u.write("reverify.yaml", "overrides: [{skill: simplify, file: SKILL.md}]")
	testenv.Contains(t, u.expect(1, "run").stdout, "{+Mine.+}", "by the probe alone")
	testenv.Contains(t, u.expect(0, "probe", u.flags[0], u.flags[1], "--format", "json").stdout, `"model": "claude-opus-5-6"`)
}

func TestRealHookCasesGoThroughTheRegistration(t *testing.T) {
	u := realUser(t)
	u.flags = append(u.flags, "--claude", testenv.RunnableBuild(t, "2.1.358"), "--only", "probe")
	u.replace("settings.snippet.json", "powershell.exe", "pwsh")
	u.replace("settings.snippet.json", `\\hooks\\`, "/hooks/")
	u.write("hooks/enforce-agent-dispatch.ps1", `$call = [Console]::In.ReadToEnd() | ConvertFrom-Json
if ($call.tool_input.model) { exit 0 }
[Console]::Error.WriteLine('name a model'); exit 2`)
	testenv.Contains(t, u.expect(0, "run").stdout, "probe 4 of 4")
	u.replace("settings.snippet.json", "enforce-agent", "enforce-agnet")
	testenv.Equal(t, strings.Count(u.expect(1, "run").stdout, "the hook crashed"), 3)
}

func TestRealStoryFromInitToAQuietRun(t *testing.T) {
	u := realUser(t)
	installed := filepath.Join(u.home, "bin", "claude")
	upgrade := func(version string) {
		testenv.Must(t, os.RemoveAll(installed))
		testenv.Must(t, os.Symlink(testenv.RunnableBuild(t, version), installed))
	}
	testenv.Must(t, errors.Join(os.Remove(u.path("reverify.yaml")), os.Remove(u.path("claims.yaml"))))
	u.write("CHANGELOG.md", "# Log\n\n## 2.1.319 (2026-11-09)\n\n- By hand.\n")
	u.write("upstream.md", "## 2.1.358\n\n- Made up\n\n## 2.1.322\n\n- Made up too\n")
	testenv.Contains(t, u.expect(0, "init").stdout, "--claude 2.1.319")
	u.write("reverify.yaml", u.read("reverify.yaml")+fmt.Sprintf("docs: %q\nchangelog: upstream.md\n", u.flags[1]))
	u.flags = nil
	upgrade("2.1.322")
	u.expect(1, "run")
	u.expect(0, "accept")
	u.expect(0, "hook", "install")

	upgrade("2.1.358")
	// The session is a real build against the stub. The hook goes through env, so that it runs as
	// this user, and is not ended with the rest of the sandbox.
	asUser, err := json.Marshal(slices.Concat([]string{"-i"}, u.env, []string{program}))
	testenv.Must(t, err)
	registered := strings.NewReplacer(strconv.Quote(program), `"/usr/bin/env"`, `"args": [`, `"args": `+strings.TrimSuffix(string(asUser), "]")+",").
		Replace(testenv.Read(t, filepath.Join(u.home, ".claude", "settings.json")))
	session := func() string {
		seen, err := probe.New(installed, "", "").Start(t.Context(), probe.Experiment{Prompt: "hello", Settings: []byte(registered)})
		testenv.Must(t, err)
		testenv.Equal(t, seen.Hooks[0].Outcome, "success")
		return seen.Hooks[0].Stdout
	}
	testenv.Contains(t, session(), "a review started")
	var page []string
	testenv.Eventually(t, "the report appears", func() bool {
		page, _ = filepath.Glob(filepath.Join(u.home, "cache", "runs", "*", "report.html"))
		return page != nil
	})
	testenv.Contains(t, testenv.Read(t, page[0]), "Verify in batches", "claude-opus-5-6")
	var told string
	testenv.Eventually(t, "a session hears of it", func() bool { told = session(); return told != "" })
	testenv.Contains(t, told, "2.1.358 ended with", page[0])

	testenv.Contains(t, u.expect(0, "rebase", "--write").stderr, "0 conflicts", "left for you to write")
	testenv.Lacks(t, u.read(overrideFile), "capped at 16", extract.RunTimeValue)
	u.replace(overrideFile, "Concurrent agent() calls are capped at min(16, available CPUs - 2)", "agent() calls that run on this machine are capped at a few at a time")
	testenv.Equal(t, open(u.report(1, "run", "--write-log"), "extract", "compare"), "")
	testenv.Contains(t, u.read("CHANGELOG.md"), "# Log\n\n## 2.1.358 (", "- By hand.")
	u.expect(0, "versions", "--write")
	testenv.Contains(t, u.read(overrideFile), "derived from the 2.1.267 bundled text and re-diffed against 2.1.358 on "+today())
	u.expect(0, "accept")
	u.expect(0, "run")
}

func TestRealProbeAnswersWhenTheScanCannot(t *testing.T) {
	u := newUser(t, t.TempDir())
	build := testenv.Write(t, u.path("claude"), testenv.Read(t, testenv.RunnableBuild(t, "2.1.358")))
	testenv.Must(t, os.Truncate(build, 500<<20)) // it still runs, but its payload is too far from the end to be found
	u.write("SKILL.md", testenv.Read(t, testenv.Data(t, "rendered/2.1.322.md")))
	u.write("reverify.yaml", "claude: claude\noverrides: [{skill: workflow-authoring, file: SKILL.md}]")
	u.expect(3, "run", "--only", "compare")
	testenv.Contains(t, u.expect(1, "run", "--only", "compare,probe").stdout, "Claude Code 2.1.358", "by the probe alone", "Verify in batches")
}
