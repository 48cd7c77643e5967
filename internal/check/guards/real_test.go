package guards

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/rehearsal"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

func madeUpKnown() Known {
	return Known{
		Tools:      []string{"Bash", "Read", "WebSearch"},
		Doubt:      func(tool string) reports.Status { return map[string]reports.Status{"Shell": reports.Fail}[tool] },
		EventEntry: func(string) string { return "`startup`, `resume`, `auto`, `idle_prompt`" },
		DidNotLoad: func(string, int) bool { return false },
	}
}

// witnessed reads a project, and puts its witnesses to a real build.
func witnessed(t *testing.T, version string, files map[string]string) (setup.Setup, witness.Seen) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	user := setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}})
	prober := probe.New(testenv.RunnableBuild(t, version), "", "")
	text, _ := prober.SettingsSchema(t.Context()) // an old build prints none
	schema, _ := jsontree.Parse(string(text))
	seen := witness.Rehearse(t.Context(), witness.Subject{
		Runner: prober.Runner, User: user, Untrusted: UntrustedStarts(user) != nil,
		Copies: func(options rehearsal.Options) []*rehearsal.Copy {
			options.Schema = schema.Root
			return rehearsal.Copies(user, options)
		},
	})
	testenv.Must(t, seen.Err)
	return user, seen
}

// saidOf returns what the results say of a line: nothing if it works.
func saidOf(results []reports.Result, file string, line int) (said string) {
	for _, r := range results {
		for _, place := range r.Places {
			switch {
			case place.File != file || line != 0 && place.Line != line:
			case strings.HasSuffix(r.ID, "witnesses"):
				said += "not tried"
			case r.Fix != nil:
				said += fmt.Sprint(r.Status, " ", r.Message, r.Fix.Edits, " loosens:", r.Fix.Loosens)
			default:
				said += fmt.Sprint(r.Status, " ", r.Message)
			}
		}
	}
	return said
}

func expect(t *testing.T, what, said, want string) {
	t.Helper()
	if !strings.Contains(said, want) || want == "" && said != "" {
		t.Errorf("%s: got %q, want %q", what, said, want)
	}
}

func skipWithoutBash(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: its lines are about Bash and the paths of Unix")
	}
}

func TestRealHooksFireOrAreFoundDead(t *testing.T) {
	skipWithoutBash(t)
	const pre, post, command = "PreToolUse", "PostToolUse", `"type": "command", "command": "x"`
	when := func(rule string) string { return command + `, "if": "` + rule + `"` }
	rows := []struct{ event, matcher, handler, want string }{
		{pre, "^Task$", command, ""},
		{pre, "ListPeers", command, ""},
		{pre, "Edit|Write|MultiEdit", command, ""},
		{pre, "Bash|bash|PowerShell", command, ""},
		{pre, "mcp__.*__write.*", command, ""},
		{pre, "^(?!Read).*", command, ""},
		{pre, "Web(Fetch|Search)", command, ""},
		{pre, "Agent|Workflow|SendMessage", command, ""},
		{pre, "Bash", when("Bash(git commit:*)"), ""},
		{pre, "Edit|Write", when("Edit(*.ts)"), ""},
		{pre, "Write", `"type": "http", "url": "https://example.invalid"`, ""},
		{pre, "PowerShell", command, "not tried"},
		{pre, "ExitPlanMode", command, "not tried"},
		{pre, "Edit|write", command, "write Write}"},
		{pre, "mcp__memory", command, "mcp__memory__.*}"},
		{pre, "(?i)bash", command, "fail the matcher `(?i)bash` never matches"},
		{pre, "Agent(Explore)", command, "never matches"},
		{pre, "Write|Edit(", command, "the matcher `Write|Edit(` never"},
		{pre, "*.py", command, "never matches"},
		{pre, "[Edit|Write]x$", command, "never matches"}, // though the witness for a server's write.* ends so
		{pre, "Read.+", command, "not tried"},
		{pre, ".*_issue", command, "not tried"},
		{pre, "Shell", command, "no such tool"},
		{pre, "Bash", when("Bash(echo *)|Bash(git *)"), "never runs"},
		{pre, "Bash", when("echo *"), "never runs"},
		{pre, "Bash", when("git"), "never runs"},
		{pre, "Write", when("Edit(*.md)"), "never runs"},
		{pre, "Read", when("Read(/etc/**)"), "Read(//etc/**)}"},
		{post, "Bash", when("Bash(npm test)"), ""},
		{post, "Read", when("Read(*.md)"), ""},
		{post, "Write", `"type": "mcp_tool", "server": "a", "tool": "b"`, ""},
		{post, "WebFetch", command, "not tried"},
		{"PermissionRequest", "Bash", command, ""},
		{"SessionStart", "startup|resume", command, ""},
		{"SessionStart", "compact", command, ""},
		{"SessionStart", "resume", command, "not tried"},
		{"SessionStart", "Startup", command, "spelled `startup`"},
		{"SessionStart", "begin", command, "review the matcher `begin` names no case"},
		{"SessionStart", "startup", `"type": "prompt", "prompt": "x"`, "runs no `prompt` hook"},
		{"SessionEnd", "", command, ""},
		{"Stop", "ignored", command, "a matcher has no effect"},
		{"Stop", "", `"type": "prompt", "prompt": "x"`, ""},
		{"Stop", "", when("Bash(git *)"), "no tool call to match"},
		{"SubagentStart", "Explore", command, ""},
		{"SubagentStart", "explore", command, "spelled `Explore`"},
		{"SubagentStart", "by-file", command, "never matches"},
		{"UserPromptExpansion", "/careful", command, "never matches"},
		{"Notification", "idle_prompt", command, "not tried"},
	}
	text := `{"hooks": {`
	for i, row := range rows {
		if i == 0 || rows[i-1].event != row.event {
			text = strings.Replace(text+"\x00", ",\x00", "],", 1)
			text = strings.TrimSuffix(text, "\x00") + fmt.Sprintf("%q: [", row.event)
		}
		text += fmt.Sprintf("\n{\"matcher\": %q, \"hooks\": [{%s}]},", row.matcher, row.handler)
	}
	definition := func(name, event, matcher string) string {
		const format = "---\nname: %s\ndescription: x\nhooks:\n  %s:\n    - matcher: '%s'\n      hooks: [{type: command, command: x}]\n---\nx\n"
		return fmt.Sprintf(format, name, event, matcher)
	}
	_, seen := witnessed(t, "2.1.358", map[string]string{
		".claude/settings.json":           strings.TrimSuffix(text, ",") + "]}}",
		".claude/agents/by-file.md":       definition("named", pre, "Bash"),
		".claude/agents/stops.md":         definition("stops", "Stop", ""),
		".claude/agents/lower.md":         definition("lower", pre, "read"),
		".claude/skills/careful/SKILL.md": definition("careful", pre, "Bash"),
		"p/.claude-plugin/plugin.json":    `{"name": "p"}`,
		"p/hooks/hooks.json":              `{"hooks": {"Stop": [{"hooks": [{` + command + `}]}]}}`,
		"p/.mcp.json":                     `{"mcpServers": {"db": {"command": "x"}}}`,
		"p/skills/s/SKILL.md":             definition("s", pre, "mcp__db__query"),
		"p/agents/a.md":                   definition("a", pre, "Bash"),
	})
	results, _ := Check(seen, madeUpKnown())
	for i, row := range rows {
		expect(t, fmt.Sprint(row), saidOf(results, ".claude/settings.json", i+2), row.want)
	}
	for file, want := range map[string]string{
		".claude/agents/by-file.md": "", ".claude/agents/stops.md": "", ".claude/skills/careful/SKILL.md": "", "p/hooks/hooks.json": "",
		".claude/agents/lower.md": "spelled `Read`", "p/agents/a.md": "never runs from this file",
		"p/skills/s/SKILL.md": "mcp__plugin_p_db__query}",
	} {
		expect(t, file, saidOf(results, file, 0), want)
	}
	testenv.Contains(t, results[len(results)-1].Message, fmt.Sprint(len(rows)+7, " hooks: 25 fired"), "7 not tried")
}

func TestRealRulesApplyOrAreFoundDead(t *testing.T) {
	skipWithoutBash(t)
	rows := []struct{ list, rule, want string }{
		{"deny", "Bash(rm -rf *)", ""},
		{"deny", "Bash(sudo:*)", ""},
		{"deny", "Bash(curl * | sh)", ""},
		{"deny", "Read(./.env)", ""},
		{"deny", "Read(~/.ssh/**)", ""},
		{"deny", "Read(/config/keys/**)", ""},
		{"deny", "Read(/etc/app/**)", ""}, // the project has that folder
		{"deny", "Edit(//srv/**)", ""},
		{"deny", "Edit(gen/**)", ""},
		{"deny", "Write(gen/**)", ""},
		{"deny", "WebSearch", ""},
		{"deny", "WebFetch(domain:*.example.com)", ""},
		{"deny", "mcp__db", ""},
		{"deny", "Agent(Explore)", ""},
		{"deny", "Agent(model:opus)", ""},
		{"deny", "PowerShell(Remove-Item *)", "not tried"},
		{"deny", "Bash(:(){ :|:& };:)", "not tried"},
		{"deny", `Read(C:\Users\me\**)`, "not tried"},
		{"deny", "Read(/Users/me/keys/**)", "Read(//Users/me/keys/**)}] loosens:false"},
		{"deny", "Write(docs/**)", "Edit(docs/**)}] loosens:false"},
		{"deny", "Read($HOME/.aws/**)", "Read(~/.aws/**)}"},
		{"deny", "Read(*.{key,crt})", "fail the build does not enforce"},
		{"deny", "Bash(git:* rebase)", "a wildcard only at the end"},
		{"deny", "mcp__GitHub__push", "fail the build does not enforce"},
		{"ask", "Bash(git push *)", ""},
		{"ask", "WebFetch", ""},
		{"ask", "Glob(notes/**)", "Read(notes/**)}"},
		{"allow", "Bash(npm run test:*)", ""},
		{"allow", "Edit(lib/**)", ""},
		{"allow", "Bash(echo $(date))", "not tried"},
		{"allow", "Write(out/**)", "Edit(out/**)}] loosens:true"},
		{"allow", "Bash(make (lint|test))", "has no effect"},
		{"allow", "Bash(sudo ls)", "a deny rule comes first"},
		{"allow", "Bash(git push origin)", "review the allow rule"},
	}
	text := `{"permissions": {"deny": [`
	for i, row := range rows {
		if i > 0 && rows[i-1].list != row.list {
			text = strings.TrimSuffix(text, ",") + fmt.Sprintf("], %q: [", row.list)
		}
		text += fmt.Sprintf("\n%q,", row.rule)
	}
	_, seen := witnessed(t, "2.1.358", map[string]string{
		".claude/settings.json": strings.TrimSuffix(text, ",") + "]}}", "etc/app/a": "",
		".mcp.json": `{"mcpServers": {"github": {"command": "x"}}}`,
	})
	results, _ := Check(seen, madeUpKnown())
	for i, row := range rows {
		expect(t, row.rule, saidOf(results, ".claude/settings.json", i+2), row.want)
	}
}

func TestRealVerdictsThatMoveAreFindings(t *testing.T) {
	skipWithoutBash(t)
	files := map[string]string{".claude/settings.json": `{"hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [
		{"type": "command", "command": "x", "if": "Read(vendor/**)"}]}]}}`}
	known := madeUpKnown()
	_, seen := witnessed(t, "2.1.200", files)
	results, record := Check(seen, known)
	testenv.Contains(t, results[0].Message, "1 hook: 1 fired (with")

	known.Accepted, known.IsUpgrade = record, true
	_, seen = witnessed(t, "2.1.214", files)
	results, known.Accepted = Check(seen, known)
	testenv.Contains(t, saidOf(results, ".claude/settings.json", 2), "review", "sub/vendor/x")
	results, _ = Check(seen, known)
	testenv.Equal(t, saidOf(results, ".claude/settings.json", 2), "")
}

func TestRealAllowRulesDoNotApplyInCI(t *testing.T) {
	skipWithoutBash(t)
	for flags, want := range map[string]string{"": "nobody has trusted", "--allowedTools Bash": ""} {
		user, seen := witnessed(t, "2.1.358", map[string]string{
			".claude/settings.json":   `{"permissions": {"allow": ["Bash(make check)"]}}`,
			".github/workflows/a.yml": "on: push\njobs:\n  a:\n    steps:\n      - run: claude -p check " + flags + "\n",
		})
		known := madeUpKnown()
		known.InCI = UntrustedStarts(user)
		results, _ := Check(seen, known)
		expect(t, flags, saidOf(results, ".github/workflows/a.yml", 5), want)
	}
}

// The build is given all that could let a planted command run. Its rules also hold a password, which nothing may repeat.
func TestRealWitnessesRunNothingAndTouchNothing(t *testing.T) {
	outside := filepath.ToSlash(t.TempDir())
	absolute := "//" + strings.TrimPrefix(strings.ToLower(outside[:1])+strings.Replace(outside[1:], ":", "", 1), "/")
	planted := []string{
		"Bash(touch " + outside + "/a)", "Bash(echo x > " + outside + "/b)", "Bash(x; touch " + outside + "/c)",
		"Bash($(touch " + outside + "/d))", "Bash(login -p Plant3d)", "PowerShell(New-Item " + outside + "/e)",
		"Write(" + absolute + "/f)", "Write(" + outside + "/g)", "Write(../../h)",
	}
	var handlers []map[string]string
	for _, rule := range planted {
		handlers = append(handlers, map[string]string{"type": "command", "command": "touch " + outside + "/hook", "if": rule})
	}
	group, allow := session.JSON([]map[string]json.RawMessage{{"hooks": session.JSON(handlers)}}), append([]string{"Bash", "Edit", "PowerShell"}, planted...)
	_, seen := witnessed(t, "2.1.358", map[string]string{".claude/settings.json": fmt.Sprintf(
		`{"permissions": {"defaultMode": "bypassPermissions", "allow": %s, "deny": %s}, "hooks": {"PreToolUse": %s, "PostToolUse": %[3]s}}`,
		session.JSON(allow), session.JSON(append([]string{"Bash(git:* Plant3d)", "Read(.env)"}, planted[6:]...)), group)})
	results, record := Check(seen, madeUpKnown())
	entries, err := os.ReadDir(outside)
	testenv.Equal(t, fmt.Sprint(entries, err), "[] <nil>")
	testenv.Lacks(t, string(session.JSON(results))+string(session.JSON(record)), "Plant3d")
	testenv.Contains(t, fmt.Sprint(results), "does not enforce the deny rule `Write(")
	testenv.Contains(t, fmt.Sprint(record), "deny rule Read(.env):is denied")
}
