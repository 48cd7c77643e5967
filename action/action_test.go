// Package action holds the scripts of action.yml. Its test runs that file's own steps.
package action

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"reverify/internal/command/scaffold"
	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

type step struct {
	ID, Run, If string
	Env         map[string]string
}

// runner is as much of an Actions runner as the action needs.
type runner struct {
	t               *testing.T
	workspace, temp string
	// given has the inputs and contexts that differ from the usual, and env the event's variables.
	given, values map[string]string
	env           []string
}

// standInGH logs its arguments, and remembers whether a pull request is open.
const standInGH = `#!/bin/sh
echo "$1 $2" >>"$RUNNER_TEMP/gh.log"
echo "$*" >"$RUNNER_TEMP/gh.last"
case $2 in
list) cat "$RUNNER_TEMP/open" 2>/dev/null || true ;;
create) echo 7 >"$RUNNER_TEMP/open" ;;
close) rm "$RUNNER_TEMP/open" ;;
esac
`

const hostile = "Changed `TEA_CUPS` $(touch pwned) @someone ##[error]x\n  ::error::boom"

func newRunner(t *testing.T) *runner {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: the stand-in gh is a shell script")
	}
	testenv.Program(t, "git")
	r := &runner{t: t, workspace: filepath.Join(t.TempDir(), "my repo"), temp: t.TempDir()}
	testenv.Write(t, filepath.Join(r.temp, "bin", "gh"), standInGH)
	for name, text := range map[string]string{
		"reverify.yaml": "docs: docs\nchangelog: docs/changelog.md\nwatch: [TEA_CUPS]\n",
		"claims.yaml":   "claims: [{id: cups, kind: default, name: TEA_CUPS, value: 8, in: [{article: post.md, excerpt: eight}]}]",
		"post.md":       "# Tea\n\nIt pours eight.\n", "CHANGELOG.md": "# Log\n",
		"docs/tea.md":       "# Tea\n\n- `TEA_CUPS`: defaults to 8\n",
		"docs/changelog.md": "## 1.0.1\n- " + hostile + "\n\n## 1.0.0\n- First\n",
		"1.0.0.exe":         string(fakebuild.Source("1.0.0", nil)), "1.0.1.exe": string(fakebuild.Source("1.0.1", nil)),
	} {
		testenv.Write(t, filepath.Join(r.workspace, "ds", name), text)
	}
	r.shell(`git init -q --bare "$RUNNER_TEMP/origin" && git init -q -b main && git remote add origin "$RUNNER_TEMP/origin"`)
	return r
}

func (r *runner) try(script string, env ...string) (string, error) {
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = r.workspace, append(append(os.Environ(),
		"PATH="+filepath.Join(r.temp, "bin")+":"+os.Getenv("PATH"), "REVERIFY_CACHE="+r.temp, "RUNNER_TEMP="+r.temp, "GITHUB_REF_NAME=main",
		"GITHUB_ACTION_PATH="+testenv.Repo(""), "GITHUB_OUTPUT="+filepath.Join(r.temp, "output"), "GITHUB_STEP_SUMMARY="+filepath.Join(r.temp, "summary"),
		"GIT_CONFIG_GLOBAL="+os.DevNull), slices.Concat(r.env, env)...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (r *runner) shell(script string) string {
	r.t.Helper()
	output, err := r.try(script)
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

const commitAll = "git add -A && git -c user.name=owner -c user.email=owner@example.com commit -q --allow-empty -m change"

// job runs the action's shell steps on a fresh checkout of main, and returns the log.
func (r *runner) job(claude, failOnDrift string) (log string, failed bool) {
	var action struct{ Runs struct{ Steps []step } }
	testenv.Must(r.t, yaml.Unmarshal([]byte(testenv.Read(r.t, testenv.Repo("action.yml"))), &action))
	r.values = map[string]string{"inputs.config": "ds/reverify.yaml", "inputs.claude": claude, "inputs.fail-on-drift": failOnDrift, "inputs.token": "made-up"}
	maps.Copy(r.values, r.given)
	r.shell(commitAll + `; : >"$GITHUB_STEP_SUMMARY"; : >"$RUNNER_TEMP/gh.log"`)
	defer r.shell("git checkout -q -f main")
	for _, s := range action.Runs.Steps {
		testenv.Lacks(r.t, s.Run, "${{") // an expression in a script would become shell words
		if strings.Contains(s.If, "inputs.check != 'true'") && r.values["inputs.check"] == "true" {
			continue
		}
		var env []string
		for name, value := range s.Env {
			env = append(env, name+"="+r.values[strings.Trim(value, "${} ")])
		}
		output, err := r.try(`: >"$GITHUB_OUTPUT"; `+s.Run, env...)
		if log += output; err != nil {
			return log, true
		}
		for line := range strings.Lines(testenv.Read(r.t, filepath.Join(r.temp, "output"))) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			r.values["steps."+s.ID+".outputs."+name] = value
		}
	}
	return log, false
}

func (r *runner) expect(claude, status, calls string) string {
	r.t.Helper()
	log, failed := r.job(claude, "false")
	if got := r.values["steps.review.outputs.status"]; got != status || failed != (status == "broken") {
		r.t.Fatalf("status %q, failed %v:\n%s", got, failed, log)
	}
	testenv.Equal(r.t, strings.Join(strings.Fields(testenv.Read(r.t, filepath.Join(r.temp, "gh.log"))), " "), calls)
	return log
}

func TestTheActionKeepsOnePullRequestAndTellsDriftFromBreakage(t *testing.T) {
	r := newRunner(t)
	r.expect("ds/1.0.0.exe", "clean", "pr list pr create")
	r.shell(`"$RUNNER_TEMP/reverify-bin/reverify" accept --config ds/reverify.yaml`)
	r.expect("ds/1.0.0.exe", "clean", "pr list pr close")

	testenv.Write(t, filepath.Join(r.workspace, "ds", "docs", "tea.md"), "# Tea\n\n- `TEA_CUPS`: defaults to `9 ::error::x %0A`\n")
	log := r.expect("ds/1.0.1.exe", "drift", "pr list pr create")
	testenv.Contains(t, log, "::error file=ds/post.md,line=3,", "%250A")
	for line := range strings.Lines(log) {
		testenv.Equal(t, strings.HasPrefix(line, "::error file=") || strings.HasPrefix(line, "::warning "), true)
	}
	testenv.Equal(t, strings.Count(log, "\n"), 2)
	testenv.Contains(t, testenv.Read(t, filepath.Join(r.temp, "summary")), "## 1 thing is broken", "Claude Code 1.0.1", "`@someone`")
	testenv.Contains(t, testenv.Read(t, filepath.Join(r.temp, "reverify-report", "report.html")), "<h1>1 thing is broken")
	r.expect("ds/1.0.1.exe", "drift", "pr list pr edit")
	testenv.Equal(t, r.shell(`git -C "$RUNNER_TEMP/origin" show --format=%an --name-only reverify/weekly; ls`), "github-actions[bot]\n\nds/CHANGELOG.md\nds\n")

	r.shell("git switch -q reverify/weekly && " + commitAll + " && git push -q origin reverify/weekly && git switch -q main")
	testenv.Contains(t, r.expect("ds/1.0.1.exe", "drift", "pr list pr edit"), "someone's own commits")
	_, failed := r.job("ds/1.0.1.exe", "true")
	testenv.Equal(t, failed, true)

	testenv.Write(t, filepath.Join(r.workspace, "ds", "reverify.yaml"), "dosc: docs")
	testenv.Contains(t, r.expect("ds/1.0.1.exe", "broken", ""), "::stop-commands::", `did you mean "docs"`, "::error title=reverify: broken")
}

func TestOnAPullRequestInAMatrixTheEntryAloneIsProposedToItsBase(t *testing.T) {
	r := newRunner(t)
	r.shell(commitAll + " && git push -q origin main:trunk && echo theirs >other.txt")
	r.env = []string{"GITHUB_REF_NAME=12/merge", "GITHUB_BASE_REF=trunk"}
	r.given = map[string]string{"strategy.job-index": "1", "strategy.job-total": "2"}
	r.expect("ds/1.0.0.exe", "clean", "pr list pr create")
	testenv.Equal(t, r.values["steps.review.outputs.artifact"], "reverify-report-1")
	testenv.Contains(t, testenv.Read(t, filepath.Join(r.temp, "gh.last")), "--head reverify/weekly-1 --base trunk")
	testenv.Equal(t, r.shell(`git -C "$RUNNER_TEMP/origin" diff --name-only trunk reverify/weekly-1`), "ds/CHANGELOG.md\n")
}

func TestAsACheckItMarksTheBrokenLineWithNoConfigOrBaseline(t *testing.T) {
	r := newRunner(t)
	build := testenv.RunnableBuild(t, "2.1.358")
	r.env = strings.Fields(r.shell(`echo "GOCACHE=$(go env GOCACHE) GOMODCACHE=$(go env GOMODCACHE)"`))
	r.env = append(r.env, "HOME="+t.TempDir(), "CLAUDE_CONFIG_DIR=", "HTTPS_PROXY=http://127.0.0.1:1")
	r.given = map[string]string{"inputs.check": "true", "inputs.config": "reverify.yaml"}
	testenv.Write(t, filepath.Join(r.workspace, ".claude", "settings.json"), "{\n\"permissions\": {\"deny\": [\"Read(.env)\",]}\n}")
	log, failed := r.job(build, "false")
	testenv.Equal(t, failed, true)
	testenv.Contains(t, log, "::error file=.claude/settings.json,line=2,")
	testenv.Equal(t, r.values["steps.review.outputs.artifact"], "reverify-report")
	testenv.Equal(t, r.shell(`cat "$RUNNER_TEMP/gh.log"; git status --porcelain`), "")
}

func TestTheWorkflowsPassActionlint(t *testing.T) {
	actionlint := testenv.Program(t, "actionlint")
	repository := t.TempDir()
	testenv.Must(t, errors.Join(os.CopyFS(filepath.Join(repository, ".github"), os.DirFS(testenv.Repo(".github"))), os.Mkdir(filepath.Join(repository, ".git"), 0o755)))
	testenv.Write(t, filepath.Join(repository, "tool", "action.yml"), testenv.Read(t, testenv.Repo("action.yml")))
	written, err := scaffold.WriteWorkflow(filepath.Join(repository, "my ds"), "./tool")
	testenv.Must(t, err)
	testenv.Contains(t, testenv.Read(t, written), `config: "my ds/reverify.yaml"`, "windows-latest", "workflow_dispatch")
	cmd := exec.Command(actionlint)
	cmd.Dir = repository
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
