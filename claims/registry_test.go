package claims

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
	"reverify/internal/dev/testenv/schematest"
)

var badRegistries = map[string]string{
	`claims.yaml:3: unknown key "nane"; did you mean "name"?`:  "claims:\n  - id: a\n    nane: X",
	`claims.yaml:3: unknown kind "dafault"; did you mean "def`: "claims:\n  - id: a\n    kind: dafault",
	"claims.yaml:2: claim a needs value":                       "claims:\n  - {id: a, kind: default, name: X}",
	"kind name takes no value, so it would not be checked":     "claims:\n  - {id: a, kind: name, name: X, value: 3}",
	"claims.yaml:2: the claim has no id":                       "claims:\n  - {kind: name, name: X}",
	"text needs one {}":                                        "claims:\n  - {id: a, kind: figure, text: up to, value: 3}",
	"two or more items":                                        "claims:\n  - {id: a, kind: order, items: [x]}",
	"items must be a list":                                     "claims:\n  - {id: a, kind: order, items: x}",
	`since "soon" is not a version`:                            "claims:\n  - {id: a, kind: name, name: X, since: soon}",
	"exactly one of value, values and items":                   "claims:\n  - {id: a, kind: observed, fact: tools}",
	"this place has no article":                                "claims:\n  - {id: a, kind: name, name: X, in: [{excerpt: x}]}",
}

func TestARegistryErrorGivesFileLineAndFix(t *testing.T) {
	beyondTheSchema := map[string]string{
		`claims.yaml:3: the id "a" is taken by line 2`: "claims:\n  - {id: a, kind: name, name: X}\n  - {id: a, kind: name, name: Y}",
		"is not a slug":         "claims:\n  - {id: a, kind: name, name: X, page: ../../etc/passwd}",
		"second YAML document":  "claims: []\n---\nclaims: []",
		"appears twice":         "claims: []\nclaims: []",
		"Windows path":          `ignore: ["C:\Users"]`,
		"the character itself":  `ignore: ["\ud83c\udf75"]`,
		"exceeded max depth":    "ignore: " + strings.Repeat("[", 20_000),
		"larger than the limit": strings.Repeat("# comment\n", 500_000),
	}
	maps.Copy(beyondTheSchema, badRegistries)
	for want, text := range beyondTheSchema {
		_, err := Parse("claims.yaml", text)
		testenv.Fails(t, err, want)
	}
}

func TestAnUnquotedVersionKeepsItsSpelling(t *testing.T) {
	registry, err := Parse("claims.yaml", "claims: [{id: 1, kind: default, name: X, value: 1.10, since: 2.10}]")
	testenv.Must(t, err)
	testenv.Equal(t, registry.Claims[0].Value+" "+registry.Claims[0].Since, "1.10 2.10")
}

func TestTheSchemaAgreesWithTheLoader(t *testing.T) {
	schema := schematest.Load(t, "claims")
	schema.HasKeysOf(t, reflect.TypeFor[Registry]())
	testenv.Must(t, schema.Validate(testenv.Read(t, testenv.Repo("examples/ds/claims.yaml"))))
	for line := range strings.Lines(strings.TrimSpace(judgements)) {
		testenv.Must(t, schema.Validate("claims: [{id: c, "+line[8:]+"}]"))
	}
	for _, text := range badRegistries {
		if schema.Validate(text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}
