package trial

import (
	"fmt"
	"path/filepath"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/setup"
)

func madeUp(t *testing.T, name string, scope setup.Scope, text string) Settings {
	return ReadSettings(setup.Source{Name: name, Path: testenv.Write(t, filepath.Join(t.TempDir(), "s.json"), text)}, scope)
}

func TestLayersFollowTheBuildsOrderOfScopes(t *testing.T) {
	files := []Settings{
		madeUp(t, "local", setup.LocalScope, `{"effortLevel": "low"}`),
		madeUp(t, "example/project", setup.ProjectScope, `{"model": "haiku"}`),
		madeUp(t, "project", setup.ProjectScope, `{}`),
		madeUp(t, "unnamed profile", setup.ProfileScope, `{"model": "haiku"}`),
		madeUp(t, "snippet", setup.ProfileScope, `{"model": "opus"}`),
		madeUp(t, "user", setup.UserScope, `{"model": "sonnet", "effortLevel": "high"}`),
	}
	layers := LayersOf(files, []string{files[4].Path, files[0].Path})
	var order string
	for _, layer := range layers {
		order += fmt.Sprint(layer.Name, " ", layer.Named, ", ")
	}
	testenv.Equal(t, order, "user false, snippet true, project false, local true, ")
	byScope := layers.ModelSettings()
	testenv.Equal(t, byScope[setup.UserScope].JSON()+byScope[setup.LocalScope].JSON(),
		`{"effortLevel":"high","model":"opus"}{"effortLevel":"low"}`)
}

func TestOnlyTheNamedFilesCommandHooksCanRun(t *testing.T) {
	hooks := func(command string) string {
		return fmt.Sprintf(`{"apiKeyHelper": "x", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x"}]}],
			"PreToolUse": [{"matcher": "A", "hooks": [{"type": "http", "url": "x"}, {"type": "command", "command": %q}]}]}}`, command)
	}
	layers := Layers{
		{Settings: madeUp(t, "", setup.UserScope, hooks("unnamed"))},
		{Settings: madeUp(t, "", setup.ProjectScope, hooks("dropped")), Named: true},
		{Settings: madeUp(t, "", setup.LocalScope, hooks("named")), Named: true},
	}
	layers[1].Dropped = []Objection{{}}
	settings, _ := Hooks{Layers: layers, Rewrite: func(command string) string { return "./" + command }}.settings(hookVariables{})
	testenv.Equal(t, settings.JSON(), `{"hooks":{"PreToolUse":[{"matcher":"A","hooks":[{"type":"command","command":"./named"}]}]}}`)
}

func TestAgentsThatAskForTheSameAreTriedOnce(t *testing.T) {
	definitions := []setup.Definition{{FrontMatter: "title: Only documentation"}}
	for i := range 200 {
		definitions = append(definitions, setup.Definition{
			FrontMatter: fmt.Sprintf("name: a%d\ndescription: Job %[1]d\nmodel: %s", i, []string{"opus", "haiku"}[i%2]),
		})
	}
	agents := distinctAgents(definitions)
	testenv.Equal(t, fmt.Sprint(len(agents), len(agents[0].Definitions)), "2 100")
}

func TestRemarksAreReadWithTheirFile(t *testing.T) {
	remarks := readRemarks("Validating hooks: ~\\work\\trial\\hooks\\hooks.json\r\n\r\n× Found 1 error:\r\n\r\n  > a[0].b: bad: very\r\n" +
		"Found 2 warnings:\n  > c: odd\nFound 1 problem of a catalog:\n  > README.md: missing\n")
	testenv.Equal(t, fmt.Sprint(remarks), "[{hooks/hooks.json {a.0.b bad: very} true} {hooks/hooks.json {c odd} false}]")
}
