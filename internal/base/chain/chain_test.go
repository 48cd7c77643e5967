package chain

import (
	"fmt"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestLongest(t *testing.T) {
	for want, items := range map[string][]int{"[]": nil, "[1 2 3]": {1, 2, 3}, "[1]": {3, 2, 1, 1}, "[2 4 5 7]": {9, 2, 4, 8, 5, 7, 1, 3}} {
		testenv.Equal(t, fmt.Sprint(Longest(items, func(n int) int { return n })), want)
	}
}
