package main

import (
	"testing"

	"reverify/internal/dev/testenv"
)

func TestBisectTakesTheIDOfAResultOnRealBuilds(t *testing.T) {
	old, updated := testenv.RunnableBuild(t, "2.1.200"), testenv.RunnableBuild(t, "2.1.214")
	u := newUser(t, t.TempDir())
	u.write("reverify.yaml", "setup: [{path: ., scope: user}]\n")
	u.write("agents/a.md", "---\nname: a\ndescription: A helper\n---\n")
	u.write("scripts/label.sh",
		`claude -p x --json-schema '{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object"}'`)
	// No release between the two is in the cache, so that leaves a range.
	got := u.expect(3, "bisect", "--config", "reverify.yaml", "argument:--json-schema=", old, updated, "--offline")
	testenv.Contains(t, got.stdout, "to fail in one of the releases from 2.1.201 to 2.1.214", "the build: Error: --json-schema",
		"in label.sh:1: claude -p")
}
