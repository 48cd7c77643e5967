package settings

import (
	"path/filepath"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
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
		file, err := Load(testenv.Write(t, filepath.Join(t.TempDir(), "s.json"), added))
		testenv.Must(t, err)
		testenv.Contains(t, string(file.Hooks["SessionStart"][len(file.Hooks["SessionStart"])-1].Hooks[0]["command"]), "reverify.exe")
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

func TestOnlyTheKeysUnderTestAreCopied(t *testing.T) {
	file, err := Load(testenv.Write(t, filepath.Join(t.TempDir(), "s.json"), `{"apiKeyHelper": "secret", "modelSettings": {"m": {"effortLevel": "low"}},
		"env": {"ANTHROPIC_API_KEY": "secret", "ANTHROPIC_DEFAULT_OPUS_MODEL": "m"},
		"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "secret"}]}],
		"PreToolUse": [{"hooks": [{"type": "http", "url": "secret"}, {"type": "command", "command": "a", "args": ["b"], "onFailure": "block"}]}]}}`))
	testenv.Must(t, err)
	model, err := file.ForModel("opus")
	testenv.Must(t, err)
	testenv.Equal(t, string(model), `{"model":"opus","modelSettings":{"m":{"effortLevel":"low"}},"env":{"ANTHROPIC_DEFAULT_OPUS_MODEL":"m"}}`)
	hooks, err := file.ToolHooks(strings.ToUpper)
	testenv.Must(t, err)
	testenv.Equal(t, string(hooks), `{"hooks":{"PreToolUse":[{"hooks":[{"args":["B"],"command":"A","onFailure":"block","type":"command"}]}]}}`)
}
