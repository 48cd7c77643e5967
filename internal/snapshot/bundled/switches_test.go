package bundled

import (
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestOnlyHarmlessVariablesOnTheTextsTopicsAreSwitches(t *testing.T) {
	variables := []string{
		"CLAUDE_CODE_SOCK_EFFORT", "CLAUDE_CODE_SOCK_SORTER_MODEL", "CLAUDE_CODE_SOCK_MODEL_FORCE",
		"CLAUDE_CODE_SHOE_MODEL", "CLAUDE_CODE_USE_SOCK", "CLAUDE_CODE_SOCK_SORTER", "CLAUDE_CODE_MODEL",
	}
	testenv.Equal(t, fmt.Sprint(switchesAmong(variables, "Use a sorter for the socks.")),
		"map[CLAUDE_CODE_SOCK_EFFORT:low CLAUDE_CODE_SOCK_MODEL_FORCE:1 CLAUDE_CODE_SOCK_SORTER_MODEL:haiku]")
}
