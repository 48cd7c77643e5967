package rank

import (
	"strings"
	"testing"

	"reverify/internal/changelog"
	"reverify/internal/dev/testenv"
)

func TestOnlyANameThatWentItselfAndStayedAwayIsRemoved(t *testing.T) {
	log, err := changelog.Parse("## 1.0.3\n\n- Removed `/later`\n\n## 1.0.2\n\n- Restored `/back`\n\n## 1.0.1\n\n" +
		"- Removed `/stir` command (use `/pour`)\n- Removed the deprecated TeaOutput tool; use `PotRead`\n- Removed `/back`\n" +
		"- Removed the link from `/steep`\n- Removed the `/cups` wizard\n- Removed `/lid open`\n- Deprecated `/old`\n" +
		"- Removed the PotRead tool's hint\n- [Editor] Removed `/there`\n")
	testenv.Must(t, err)
	var removed []string
	for name := range strings.FieldsSeq("/later /back /stir /pour TeaOutput PotRead /steep /cups /lid /old /there") {
		if _, isRemoved := Removal(log, "1.0.2", name); isRemoved {
			removed = append(removed, name)
		}
	}
	testenv.Equal(t, strings.Join(removed, " "), "/stir TeaOutput")
}
