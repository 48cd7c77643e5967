package jsontree

import (
	"fmt"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestWhatStrictJSONRefusesIsFoundWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\"url\": \"http://x\" ,\r\n\"b\": [1 ]\n}": "0 0",
		"{\n\"a\": 1\n// why\n}":                     "3 0",
		"{}\n// the end":                             "2 0",
		"{\n\"a\": [\n1,\n]}":                        "0 3",
		"/* top */ {\n\"a\": 1,}":                    "1 2",
		" \n":                                        "0 0",
	} {
		file, err := Parse(text)
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(file.Comment, file.TrailingComma), want)
	}
}

func TestAnErrorQuotesNothing(t *testing.T) {
	_, err := Parse("{\n\"token\": made-up-secret}")
	testenv.Equal(t, err.Error(), "line 2 is not valid JSON")
	_, err = Parse(strings.Repeat("[", 1<<20))
	testenv.Fails(t, err, "more than")
}

func TestKeysAreReadAsJavaScriptReadsThem(t *testing.T) {
	file, err := Parse("{\"a\": 1,\n\"Hooks\": {},\n\"a\": {\"x.y\": [true,\n\"<\"]}}")
	testenv.Must(t, err)
	testenv.Equal(t, file.Root.Get("hooks").Exists(), false)
	testenv.Equal(t, file.Root.JSON(), `{"a":{"x.y":[true,"\u003c"]},"Hooks":{}}`)
	testenv.Equal(t, file.Root.Nearest("a.x.y.1").Line, 4)
	testenv.Equal(t, file.Root.Nearest("a.absent").Line, 3)
}
