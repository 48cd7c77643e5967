package main

import (
	"testing"

	"reverify/internal/dev/testenv"
)

func TestANameThatLeftTheBuildIsReported(t *testing.T) {
	u := madeUpUser(t)
	u.write("new.exe", madeUpBuild("1.0.1", bundled, "TEA_CUPS_MAX"))
	u.flags = nil
	testenv.Equal(t, open(u.report(1, "run", "--claude", "new.exe"), "probe"), "review probe TEA_CUPS")
	testenv.Equal(t, open(u.report(1, "run", "--claude", "new.exe", "--no-probe"), "probe"), "review probe TEA_CUPS")
}
