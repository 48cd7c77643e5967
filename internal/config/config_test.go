package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/dev/testenv/schematest"
)

var badConfigs = map[string]string{
	`reverify.yaml:2: unknown key "overides"; did you mean "overrides"?`: "log: a\noverides: []",
	`reverify.yaml:3: unknown key "case"; did you mean "cases"?`:         "suites:\n  - run: [a]\n    case: 3",
	"reverify.yaml:2: run must be a list":                                "suites:\n  - run: pwsh a.ps1",
	"reverify.yaml:3: setup takes folders":                               "setup:\n  - .\n  - plugins/*",
	"scope must be user, project or plugin":                              "setup: [{path: a, scope: local}]",
	`unknown key "scop"`:                                                 "setup: [{path: a, scop: user}]",
	"plan must be api, pro or max":                                       "plan: bedrock",
	"setup must be a list":                                               "setup: .",
	`timeout "10" is not a duration`:                                     "suites: [{run: [a], timeout: 10}]",
	"the suite has no command":                                           "suites: [{name: a}]",
	"needs a skill's name and a file":                                    "overrides: [{skill: ../a, file: b}]",
	"start and end go together":                                          "overrides: [{skill: a, file: b, start: c}]",
	"a pattern needs one {version}":                                      "versions: [{file: a, pattern: checked}]",
}

func TestAConfigErrorGivesLineAndFixAndTheSchemaAgrees(t *testing.T) {
	schema := schematest.Load(t, "config")
	schema.HasKeysOf(t, reflect.TypeFor[Config]())
	refuses(t, badConfigs)
	example := testenv.Repo("examples/ds/reverify.yaml")
	_, err := Load(example)
	testenv.Must(t, errors.Join(err, schema.Validate(testenv.Read(t, example))))
}

func TestPathsCountFromTheConfigWithEitherSlash(t *testing.T) {
	dir := t.TempDir()
	c, err := Load(testenv.Write(t, filepath.Join(dir, FileName), "# nothing yet\n"))
	testenv.Must(t, err)
	testenv.Equal(t, c.Path(`skills\a/SKILL.md`), filepath.Join(dir, "skills", "a", "SKILL.md"))
	testenv.Equal(t, c.Path("https://example.com/a"), "https://example.com/a")
}

// refuses checks that each config gives its error, and that the schema agrees.
func refuses(t *testing.T, configs map[string]string) {
	t.Helper()
	schema := schematest.Load(t, "config")
	for want, text := range configs {
		_, err := Load(testenv.Write(t, filepath.Join(t.TempDir(), FileName), text))
		testenv.Fails(t, err, want)
		if schema.Validate(text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}

func TestAFolderIsAPathOrAPathWithAScope(t *testing.T) {
	const text = "setup: [., 2.10, {path: dot/.claude, scope: user}]\nplan: max"
	c, err := Load(testenv.Write(t, filepath.Join(t.TempDir(), FileName), text))
	testenv.Must(t, errors.Join(err, schematest.Load(t, "config").Validate(text)))
	testenv.Equal(t, fmt.Sprint(c.Setup, c.Plan), "[{. } {2.10 } {dot/.claude user}]max")
}
