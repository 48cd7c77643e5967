package settings

import (
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup/jsontree"
)

var ourHook = Command{Type: "command", Command: `C:\我的 tools\reverify.exe`, Args: []string{"hook", "x"}}

func isOurs(hook Command) bool { return len(hook.Args) > 0 && hook.Args[0] == "hook" }

func TestAHookGoesInOnceAndComesOutWithoutATrace(t *testing.T) {
	for _, original := range []string{
		"{}\n",
		`{"b":1e3,"a":"<&>"}`,
		"{\r\n\t// mine\r\n\t\"model\": \"opus\"\r\n}\r\n",
		"{\n    \"hooks\": {\n        \"Stop\": []\n    },\n    \"z\": 1\n}",
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      {\"hooks\": [{\"type\": \"command\", \"command\": \"mine\"}]}\n    ]\n  }\n}\n",
	} {
		added, err := AddSessionHook("s.json", original, ourHook, isOurs)
		testenv.Must(t, err)
		document, err := jsontree.Parse(added)
		testenv.Must(t, err)
		groups := document.Root.Get("hooks", "SessionStart").Children
		testenv.Equal(t, groups[len(groups)-1].Get("hooks", "0", "command").Text, ourHook.Command)
		testenv.Equal(t, strings.Contains(original, "\r\n"), strings.Count(added, "\r\n") == strings.Count(added, "\n"))

		again, err := AddSessionHook("s.json", added, ourHook, isOurs)
		testenv.Must(t, err)
		testenv.Equal(t, again, added)
		moved, err := AddSessionHook("s.json", added, Command{Type: "command", Command: "elsewhere", Args: ourHook.Args}, isOurs)
		testenv.Must(t, err)
		testenv.Lacks(t, moved, "reverify.exe")
		removed, err := RemoveSessionHook("s.json", moved, isOurs)
		testenv.Must(t, err)
		testenv.Equal(t, removed, original)
	}
}

func TestAMalformedFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{`{"a":`: "not valid JSON", `[]`: "not a JSON object", `{"hooks":1}`: "not an object", strings.Repeat("[", 1<<20): "more than"} {
		_, err := AddSessionHook("s.json", text, ourHook, isOurs)
		testenv.Fails(t, err, "s.json", want)
	}
}
