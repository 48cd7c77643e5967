// Package plural counts things in messages.
package plural

import (
	"fmt"
	"strings"
)

// Count returns a number with its noun, such as "1 page" or "2 entries".
func Count(n int, noun string) string {
	if stem, endsInY := strings.CutSuffix(noun, "y"); n != 1 && endsInY {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
