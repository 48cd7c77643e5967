package main

import (
	"testing"

	"reverify/internal/dev/testenv"
)

func TestOnlyAffectedPagesAreFetchedUntilAFactMoves(t *testing.T) {
	u := madeUpUser(t)
	asked := u.serve()
	u.expect(1, "run", "--claude", "new.exe")
	testenv.Equal(t, asked(), "changelog.md llms.txt pots.md tea.md")
	u.expect(0, "run", "--offline")
	testenv.Equal(t, asked(), "")
	u.write("docs/en/jugs.md", "# Jugs\n\n### `TEA_CUPS`\n\n* **Default**: `8`\n")
	u.replace("docs/en/tea.md", "TEA_CUPS", "TEA_MUGS")
	testenv.Contains(t, u.expect(0, "run").stdout, "now on jugs")
	testenv.Equal(t, asked(), "changelog.md jugs.md llms.txt pots.md tea.md")
}

func TestABadAnswerIsUnknownAndNeverAnAbsence(t *testing.T) {
	u := madeUpUser(t)
	u.serve()
	u.expect(0, "run")
	u.write("docs/en/tea.md", u.read("docs/en/pots.md"))
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs tea\nunknown claims cups\nunknown claims warm")
	u.write("docs/llms.txt", "<!doctype html><html></html>")
	testenv.Equal(t, open(u.report(3, "run")), "unknown docs index\nunknown claims cups\nunknown claims warm")
	u.expect(0, "run", "--offline")
}
