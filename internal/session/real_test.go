package session

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func realRunner(t *testing.T) *Runner { return New(testenv.RunnableBuild(t, "2.1.358"), "", "") }

func call(tool, input string) Call { return Call{Tool: tool, Input: []byte(input)} }

func agentCall(name string) Call {
	return call("Agent", `{"description":"test","run_in_background":false,"prompt":"`+Marker(name)+`"}`)
}

func TestEachModeAnswersFromTheStub(t *testing.T) {
	for name, want := range map[string]string{
		"": "claude-haiku-5-5", "pro": "claude-haiku-5-5", "max": "claude-haiku-5-5", "foundry": "claude-haiku-4-5",
		"bedrock": "us.anthropic.claude-haiku-4-5-20251001-v1:0", "vertex": "claude-haiku-4-5@20251001",
	} {
		t.Run(name, func(t *testing.T) {
			r := realRunner(t)
			r.Mode = Mode{Name: name, Env: map[string]string{"ANTHROPIC_DEFAULT_OPUS_MODEL": "claude-opus-4-8"}}
			seen, err := r.Start(t.Context(), Script{Args: []string{"--model", "haiku"}, Steps: []Step{
				{Prompt: "hello", Calls: []Call{agentCall("a")}, Then: []Reply{{Text: "tea"}}}, SetModel("opus"), {Prompt: "hello"},
			}})
			testenv.Must(t, err)
			testenv.Equal(t, seen.First().Model, want)
			testenv.Equal(t, seen.First().Result, "tea")
			testenv.Equal(t, seen.Subagents["a"].Model, want)
			testenv.Contains(t, seen.Answers[2].Model, "claude-opus-4-8")
			testenv.Equal(t, slices.Contains(seen.First().ToolNames, "Workflow"), name != "pro")
		})
	}
}

func TestCallsAreAskedHeardAndAnswered(t *testing.T) {
	write := func(name string, approve bool) Call {
		return Call{"Write", []byte(`{"file_path":"` + Home + `/work/` + name + `","content":"tea"}`), approve}
	}
	script := Script{
		Args: []string{"--permission-prompt-tool", "stdio", "--include-hook-events"}, Collect: []string{"work/*.txt"},
		Project: true, Trusted: true,
		Steps: []Step{
			{Control: "initialize", Listeners: []Listener{{Event: "PreToolUse", Matcher: "Write"}}},
			{Prompt: "hello", Calls: []Call{write("yes.txt", true), write("no.txt", false)}, Then: []Reply{
				{Calls: []Call{write("denied.txt", true), write("allowed.txt", false), agentCall("reader")}},
			}},
		},
		Subagents: map[string][]Reply{"reader": {{Calls: []Call{call("Read", `{"file_path":"`+Home+`/work/yes.txt"}`)}}}},
	}
	script.Put("work/.claude/settings.json", `{"permissions":{"allow":["Edit(allowed.txt)"],"deny":["Edit(denied.txt)"]},`+
		`"hooks":{"Stop":[{"hooks":[{"type":"http","url":"`+Stub+`/hook/7"}]}]}}`)
	seen, err := realRunner(t).Start(t.Context(), script)
	testenv.Must(t, err)
	var verdicts []string
	for _, result := range seen.First().Results {
		verdicts = append(verdicts, fmt.Sprint(result.Asked != nil, result.IsError))
	}
	testenv.Equal(t, strings.Join(verdicts, ", "), "true false, true true, false true, false false, false false")
	testenv.Equal(t, fmt.Sprint(seen.Files), "map[work/allowed.txt:tea work/yes.txt:tea]")
	testenv.Contains(t, seen.Heard[0].Text("cwd"), Home)
	testenv.Contains(t, seen.Subagents["reader"].Results[0].Text, "tea")
	testenv.Equal(t, seen.Posts[0].Path, "/hook/7")
}

func TestAStandInServerIsCalledAndAnErrorIsReported(t *testing.T) {
	seen, err := realRunner(t).Start(t.Context(), Script{Args: []string{"--allowedTools", "mcp__tea"}, Steps: []Step{
		{Control: "initialize", StandIns: map[string][]string{"tea": {"pour"}}, Listeners: []Listener{{Event: "StopFailure"}}},
		{Prompt: "hello", Calls: []Call{call("mcp__tea__pour", "{}")}, Then: []Reply{{Status: 400}}},
		{Prompt: "hello"},
	}})
	testenv.Must(t, err)
	testenv.Equal(t, seen.First().Results[0].Text, "done")
	testenv.Equal(t, seen.Heard[0].Text("hook_event_name"), "StopFailure")
}

func TestAPlainStartRunsToItsOwnEnd(t *testing.T) {
	r := realRunner(t)
	seen, err := r.Start(t.Context(), Script{Plain: true, Args: []string{"-p", "hello", "--permission-mode", "default"},
		Steps: []Step{{Calls: []Call{agentCall("a")}, Then: []Reply{{Text: "tea"}}}}})
	testenv.Must(t, err)
	testenv.Equal(t, seen.Stdout, "tea\n")
	testenv.Equal(t, seen.First().Results[0].Returned, true)
	seen, err = r.Start(t.Context(), Script{Plain: true, Args: []string{"-p", "--no-such-flag"}})
	testenv.Must(t, err)
	testenv.Equal(t, seen.ExitCode, 1)
}

func TestAMigratedHomeKeepsItsSettings(t *testing.T) {
	keeps := func(r *Runner, unmigrated bool) bool {
		script := Script{Unmigrated: unmigrated, Steps: []Step{{Control: "get_settings"}}}
		script.Put(settingsFile, `{"skipAutoPermissionPrompt":true}`)
		seen, err := r.Start(t.Context(), script)
		testenv.Must(t, err)
		return strings.Contains(string(seen.Answers[0].Response), "skipAutoPermissionPrompt")
	}
	testenv.Equal(t, keeps(realRunner(t), true), false)
	testenv.Equal(t, keeps(realRunner(t), false), true)

	used := realRunner(t)
	_, err := used.Start(t.Context(), Script{Steps: prompts("hello")})
	testenv.Must(t, err)
	testenv.Equal(t, keeps(used, false), true)
	testenv.Equal(t, len(used.started), 0) // it needed no start of its own
}

// Here and below, the user's profile holds the temporary folder, as on Windows.
func TestAProjectEndsAtTheScratchFolder(t *testing.T) {
	r, profile := realRunner(t), scratchTemp(t)
	const agent = "---\nname: %s\ndescription: test\n---\nHello"
	testenv.Write(t, filepath.Join(profile, ".claude", "agents", "outer.md"), fmt.Sprintf(agent, "outer-agent"))
	testenv.Write(t, filepath.Join(profile, ".claude", "settings.local.json"), `{"language":"outer-language"}`)
	testenv.Write(t, filepath.Join(profile, "CLAUDE.md"), "outer-instructions")
	script := Script{Steps: []Step{{Control: "get_settings"}, {Prompt: "hello"}}, Project: true, Debug: true}
	script.Put("work/.claude/agents/inner.md", fmt.Sprintf(agent, "inner-agent"))
	script.Put("work/.claude/settings.local.json", `{"cleanupPeriodDays":77}`)
	seen, err := r.Start(t.Context(), script)
	testenv.Must(t, err)
	loaded := fmt.Sprint(seen.Init.Agents, string(seen.Answers[0].Response), seen.First().System, seen.First().Context)
	testenv.Contains(t, loaded+seen.Debug, "inner-agent", `"cleanupPeriodDays":77`, "[DEBUG]")
	testenv.Lacks(t, loaded+seen.Stderr, "outer-", "[DEBUG]")
}

func TestTheBuildNeitherReadsNorWritesTheUsersFolder(t *testing.T) {
	r, profile := realRunner(t), t.TempDir()
	config, temp := filepath.Join(profile, ".claude"), filepath.Join(profile, "tmp")
	testenv.Write(t, filepath.Join(config, "skills", "my-own", "SKILL.md"), "---\nname: my-own\ndescription: mine\n---\nMine")
	testenv.Must(t, os.Mkdir(temp, 0o700))
	for name, value := range map[string]string{
		"HOME": profile, "USERPROFILE": profile, "CLAUDE_CONFIG_DIR": config, "TMPDIR": temp, "TMP": temp,
		"ANTHROPIC_API_KEY": "made-up-secret",
	} {
		t.Setenv(name, value)
	}
	before := listing(t, profile)
	script := Script{Steps: []Step{{Prompt: "hello", Calls: []Call{agentCall("a")}}}}
	script.Put(settingsFile, `{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"env"}]}]}}`)
	seen, err := r.Start(t.Context(), script)
	testenv.Must(t, err)
	testenv.Equal(t, len(seen.Hooks), 1)
	testenv.Lacks(t, string(JSON(seen)), "my-own", "made-up-secret")
	testenv.Equal(t, listing(t, profile), before)
}

func TestAHooksChildEndsWithTheBuild(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: it needs sh and /proc")
	}
	pid := filepath.Join(t.TempDir(), "pid")
	hook := JSON("sleep 600 >/dev/null 2>&1 & echo $! >" + pid)
	script := Script{Steps: prompts("hello")}
	script.Put(settingsFile, fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"type":"command","command":%s}]}]}}`, hook))
	_, err := realRunner(t).Start(t.Context(), script)
	testenv.Must(t, err)
	testenv.Eventually(t, "the hook's child ends", func() bool {
		environ, _ := os.ReadFile("/proc/" + strings.TrimSpace(testenv.Read(t, pid)) + "/environ")
		return len(environ) == 0
	})
}
