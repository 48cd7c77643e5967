package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/session"
	"reverify/internal/setup"
)

func callIn(t *testing.T, line string) Replay {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "agents", "a.md"), "")
	testenv.Write(t, filepath.Join(dir, "scripts", "a.sh"), line)
	return New(setup.Read(setup.Sources{Folders: []setup.Source{{Name: ".", Path: dir}}}).Calls[0])
}

func replayed(t *testing.T, version, line string) Replay {
	r := callIn(t, line)
	r.Read(session.New(testenv.RunnableBuild(t, version), "", "").Start(t.Context(), r.Script(session.Script{})))
	testenv.Must(t, r.Err)
	return r
}

func TestOnlyWhatIsKnownToBeSafeIsPassedOn(t *testing.T) {
	r := callIn(t, `claude -p "/deploy" --allowedTools "Read,Bash(curl -u me:pw *),Edit" --new-flag x --model "$M" `+
		`--append-system-prompt private --agent ~/a.md --verbose prompt --permission-mode bypassPermissions --effort=low`)
	testenv.Equal(t, strings.Join(r.Args(), "|"),
		"--allowedTools|Read,Edit|--append-system-prompt|Be brief.|--agent|./sample.md|--verbose|--effort|low")
	testenv.Equal(t, strings.Join(r.Left, " "), "--new-flag --model --permission-mode")
}

func TestNoPlantedCommandRuns(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	hooks := `"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch @/hook"}]}]}`
	r := replayed(t, "2.1.358", strings.ReplaceAll(`claude -p '!touch @/prompt' "$(touch @/word)" --settings '{`+hooks+`}' `+
		`--mcp-config '{"mcpServers":{"a":{"command":"touch","args":["@/server"]}}}' --debug-file @/debug `+
		`--agents '{"general-purpose":{"description":"a","prompt":"a",`+hooks+`}}' --model '--debug-file=@/model' `+
		`--allowedTools Bash 'Bash(touch @/rule)' --dangerously-skip-permissions --output-format json > @/output`, "@", dir))
	testenv.Equal(t, r.Verdict(), "exits with 0 and prints one result object")
	made, err := os.ReadDir(dir)
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(made), "[]")
}

func TestRealListOfToolsTakesThePromptAfterIt(t *testing.T) {
	testenv.Contains(t, replayed(t, "2.1.358", `claude -p --allowedTools Read "Explain this"`).Said, "--allowedTools takes the prompt")
	testenv.Equal(t, len(callIn(t, `claude -p x --allowedTools Read "Bash(git log *)"`).Args()), 2)
}

func TestRealBuildsDifferInWhatTheyPrintAndTake(t *testing.T) {
	const stream = "claude -p x --output-format stream-json --verbose"
	testenv.Contains(t, replayed(t, "2.1.178", stream).Shape, "1 result event")
	testenv.Contains(t, replayed(t, "2.1.200", stream).Shape, "2 result events")
	const schema = `claude -p x --output-format json --json-schema '{"$schema":"https://json-schema.org/draft/2020-12/schema"}'`
	testenv.Equal(t, replayed(t, "2.1.200", schema).ExitCode, 0)
	testenv.Contains(t, replayed(t, "2.1.214", schema).Said, "--json-schema")
}
