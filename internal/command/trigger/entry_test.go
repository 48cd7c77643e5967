package trigger

import (
	"strings"
	"testing"

	"reverify/internal/base/textfile"
	"reverify/internal/dev/testenv"
	"reverify/internal/setup/jsontree"
)

var ourHook = Command{Type: "command", Command: `C:\我的 tools\reverify.exe`, Args: Subcommand}

func added(text string, hook Command) (string, error) {
	return withHook(textfile.File{Raw: text}, hook)
}

func TestAHookGoesInOnceAndComesOutWithoutATrace(t *testing.T) {
	for _, original := range []string{
		"{}\n",
		`{"b":1e3,"a":"<&>"}`,
		"{\r\n\t// mine\r\n\t\"model\": \"opus\"\r\n}\r\n",
		"{\n    \"hooks\": {\n        \"Stop\": []\n    },\n    \"z\": 1\n}",
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      {\"hooks\": [{\"type\": \"command\", \"command\": \"mine\"}]}\n    ]\n  }\n}\n",
	} {
		first, err := added(original, ourHook)
		testenv.Must(t, err)
		document, err := jsontree.Parse(first)
		testenv.Must(t, err)
		groups := document.Root.Get("hooks", "SessionStart").Children
		testenv.Equal(t, groups[len(groups)-1].Get("hooks", "0", "command").Text, ourHook.Command)
		testenv.Equal(t, strings.Contains(original, "\r\n"), strings.Count(first, "\r\n") == strings.Count(first, "\n"))

		again, err := added(first, ourHook)
		testenv.Must(t, err)
		testenv.Equal(t, again, first)
		moved, err := added(first, Command{Type: "command", Command: "elsewhere", Args: ourHook.Args})
		testenv.Must(t, err)
		testenv.Lacks(t, moved, "reverify.exe")
		removed, _, err := withoutHook(moved)
		testenv.Must(t, err)
		testenv.Equal(t, removed, original)
	}
}

func TestAMalformedFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{`{"a":`: "not valid JSON", `[]`: "not a JSON object", `{"hooks":1}`: "not an object", strings.Repeat("[", 1<<20): "more than"} {
		_, err := added(text, ourHook)
		testenv.Fails(t, err, want)
	}
}

func TestAHookComesOutFromAmongTheUsersOwn(t *testing.T) {
	const ours, mine = `{"args": ["hook", "session-start"]}`, `{"command": "mine"}`
	settings := func(groups string) string { return `{"hooks": {"SessionStart": [` + groups + `]}}` }
	for _, groups := range []string{
		`{"hooks": [` + ours + "," + mine + "]}", `{"hooks": [` + mine + ", " + ours + ", " + ours + "]}",
		`{"matcher": "", "hooks": [` + ours + `]},{"hooks": [` + mine + "]}",
	} {
		left, _, err := withoutHook(settings(groups))
		testenv.Must(t, err)
		testenv.Equal(t, left, settings(`{"hooks": [`+mine+"]}"))
	}
}
