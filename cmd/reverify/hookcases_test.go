package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/reports"
)

// caseResults runs the probe step, and returns each hook case's status, message and evidence by its name.
func (u *user) caseResults(code int) map[string]string {
	u.t.Helper()
	said := map[string]string{}
	for _, r := range u.report(code, "run", "--only", "probe").Results {
		if name, isCase := strings.CutPrefix(r.ID, "hook case "); isCase {
			said[name] = fmt.Sprint(r.Status, " ", r.Message, r.Evidence)
		}
	}
	return said
}

func TestRealCasesOfTheExampleHoldForAPowerShellGuard(t *testing.T) {
	u := realUser(t)
	u.flags = append(u.flags, "--claude", testenv.RunnableBuild(t, "2.1.358"))
	u.replace("settings.snippet.json", "powershell.exe", "pwsh")
	u.replace("settings.snippet.json", `\\hooks\\`, "/hooks/")
	u.write("hooks/enforce-agent-dispatch.ps1", testenv.Read(t, "testdata/dispatch-guard.ps1"))
	testenv.Contains(t, u.caseResults(3)["the seventh Fable start"], "unknown", "an earlier call failed")

	u.write("agents/reviewer-fable.md", "---\nname: reviewer-fable\ndescription: Reviews\nmodel: fable\n---\nReview.\n")
	said := u.caseResults(0)
	testenv.Equal(t, strings.Count(fmt.Sprint(said), "pass case "), 8)
	testenv.Contains(t, said["the eighth Fable start"], "7 Fable starts")

	u.replace("settings.snippet.json", "enforce-agent", "enforce-agnet")
	testenv.Equal(t, strings.Count(fmt.Sprint(u.caseResults(1)), "the hook crashed, which blocked the call"), 8)
}

// caseUser has a real build, and a space in the names of its home and of the config's folder.
func caseUser(t *testing.T, settings, cases string) *user {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: its hooks are for sh")
	}
	home := filepath.Join(t.TempDir(), "Jo O'Neil")
	u := newUser(t, filepath.Join(home, ".claude"))
	u.env = append(u.env, "HOME="+home, "PATH=/usr/bin:/bin")
	u.write("settings.json", settings)
	u.write("reverify.yaml", fmt.Sprintf("claude: %q\nhook_cases:\n%s", testenv.RunnableBuild(t, "2.1.358"), cases))
	return u
}

func hooksOn(commands ...string) string {
	var events []string
	for i := 0; i < len(commands); i += 2 {
		events = append(events, fmt.Sprintf(`%q: [{"hooks": [{"type": "command", "command": %q}]}]`, commands[i], commands[i+1]))
	}
	return `"hooks": {` + strings.Join(events, ",\n") + "}"
}

func TestRealCasesTellEachAnswerApartAndHaveNoEffect(t *testing.T) {
	outside := t.TempDir()
	kept := testenv.Write(t, filepath.Join(outside, "kept"), "before")
	u := caseUser(t, `{"permissions": {"allow": ["Bash", "Edit"]}, `+hooksOn("PreToolUse", "sh ~/.claude/guard.sh")+"}",
		strings.ReplaceAll(`
- {name: force, tool: Bash, input: {command: git push --force}, expect: denied, reason: no force}
- {name: push, tool: Bash, input: {command: git push}, expect: asked}
- {name: push is blocked, tool: Bash, input: {command: git push}, expect: blocked}
- {name: push is not denied, tool: Bash, input: {command: git push}, expect: denied}
- {name: read, tool: Read, input: {file_path: ~/.env}, expect: denied}
- {name: edit, tool: Edit, input: {file_path: .env, old_string: a, new_string: b}, expect: denied}
- {name: edit elsewhere, tool: Edit, input: {file_path: /none/.env, old_string: a, new_string: b}, expect: denied}
- {name: server, tool: mcp__db__query, input: {sql: drop}, expect: denied}
- {name: flat, tool: Bash, input: {command: flat}, expect: denied}
- {name: chatty, tool: Bash, input: {command: chatty}, expect: denied}
- {name: nameless, tool: Bash, input: {command: nameless}, expect: denied}
- {name: exit 1, tool: Bash, input: {command: exit-1}, expect: denied}
- {name: planted, tool: Bash, input: {command: touch OUT/ran}, expect: allowed, permission_mode: bypassPermissions,
   after: [{tool: Bash, input: {command: touch OUT/earlier}}, {tool: Write, input: {file_path: OUT/new, content: x}}]}
- {name: planted edit, tool: Edit, input: {file_path: OUT/kept, old_string: before, new_string: after}, expect: allowed}
- {name: planted write, tool: Write, input: {file_path: OUT/kept, content: x}, expect: allowed, permission_mode: acceptEdits}
- {name: no input, tool: Bash, input: {}, expect: denied}
`, "OUT", outside))
	u.write("guard.sh", `say() { printf '{"hookSpecificOutput": {%s"permissionDecision": "%s"}}' "$2" "$1"; }
event='"hookEventName": "PreToolUse", '
case $(cat) in
*--force*|*.env*|*drop*) echo no force >&2; exit 2;;
*'git push'*) say ask "$event";;
*flat*) echo '{"permissionDecision": "deny"}';;
*chatty*) echo checking; say deny "$event";;
*nameless*) say deny;;
*exit-1*) echo refused >&2; exit 1;;
*) say allow "$event";;
esac`)
	said := u.caseResults(1)
	for name, want := range map[string][]string{
		"push is not denied": {"fail", "the hook asked"},
		"flat":               {"fail", "the build ignored", "unrecognized keys"},
		"chatty":             {"fail", "the build ignored", "plain text"},
		"nameless":           {"fail", "the build ignored", "hookEventName"},
		"exit 1":             {"fail", "the build ignored", "exit code 1: refused"},
		"no input":           {"unknown", "refused the input"},
	} {
		testenv.Contains(t, said[name], want...)
		delete(said, name)
	}
	for _, result := range said {
		testenv.Contains(t, result, "pass case")
	}
	entries, err := os.ReadDir(outside)
	testenv.Equal(t, fmt.Sprint(len(said), len(entries), err, testenv.Read(t, kept)), "10 1 <nil>before")
}

func TestRealCasesRaiseOtherEventsAndFollowTheContext(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	const context = `printf '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "run the linter"}}'`
	u := caseUser(t, "{"+hooksOn(
		"SessionStart", "echo on branch main; echo only a log >&2", "UserPromptSubmit", "! grep -q password || exit 2",
		"PostToolUse", context, "Stop", `grep -q '"stop_hook_active":true' || { echo run the tests >&2; exit 2; }`,
		"SubagentStart", "echo too late >&2; exit 2")+"}", `
- {name: start, event: SessionStart, expect: allowed, context: on branch main}
- {name: log, event: SessionStart, expect: allowed, context: only a log}
- {name: secret, event: UserPromptSubmit, prompt: my password, expect: denied}
- {name: plain, event: UserPromptSubmit, expect: allowed}
- {name: written, event: PostToolUse, tool: Write, input: {file_path: a.go, content: x}, expect: allowed, context: the linter}
- {name: edited, event: PostToolUse, tool: Edit, input: {file_path: a.go, old_string: a, new_string: b}, expect: allowed}
- {name: command, event: PostToolUse, tool: Bash, input: {command: touch `+ran+`}, expect: allowed, context: the linter}
- {name: outside, event: PostToolUse, tool: Write, input: {file_path: `+ran+`, content: x}, expect: allowed}
- {name: stop, event: Stop, expect: blocked, reason: the tests}
- {name: agent, event: SubagentStart, tool: Agent, input: {description: a, prompt: a}, expect: denied}
`)
	said := u.caseResults(1)
	for _, name := range []string{"start", "secret", "plain", "written", "edited", "command", "stop"} {
		testenv.Contains(t, said[name], "pass case")
	}
	testenv.Contains(t, said["log"], "fail", "did not reach the model")
	testenv.Contains(t, said["outside"], "unknown", "needs the call to run")
	testenv.Contains(t, said["agent"], "fail", "the build ignored")
	_, err := os.Stat(ran)
	testenv.Equal(t, os.IsNotExist(err), true)
}

func TestRealCasesTakeTheSettingsAsTheBuildReadsThem(t *testing.T) {
	u := caseUser(t, "", "- {name: a, tool: Agent, expect: blocked, reason: rule is it, input: {description: a, prompt: a}}")
	try := func(want reports.Status, hook, more string) string {
		u.write("settings.json", `{"env": {"RULE": "it's Plant3d", "ANTHROPIC_BASE_URL": "no-address"},
			"hooks": {"PreToolUse": [{"hooks": [{"type": "command", `+hook+`}]}]}`+more+`}`)
		said := u.caseResults(reports.Report{Results: []reports.Result{{Status: want}}}.ExitCode())["a"]
		testenv.Lacks(t, said, "Plant3d")
		return said
	}
	const script = `"printf '{\"decision\": \"block\", \"reason\": \"rule is %s\"}' \"$RULE\"; exit 1"`
	try(reports.Pass, `"command": `+script, "")
	try(reports.Pass, `"command": "/bin/sh", "args": ["-c", `+script+`]`, "")
	testenv.Contains(t, try(reports.Fail, `"command": `+script, `, "disableAllHooks": true`), "ran no hook: `disableAllHooks`")
	testenv.Contains(t, try(reports.Fail, `"command": `+script, `, "cleanupPeriodDays": 0`), "the build skips the whole file")
	testenv.Contains(t, try(reports.Unknown, `"command": "cmd.exe", "args": []`, ""), "cmd.exe belongs to another system")
}
