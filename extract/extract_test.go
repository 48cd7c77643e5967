package extract

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"reverify/internal/dev/fakebuild"
	"reverify/internal/dev/testenv"
)

var madeUp = Markers{"# Sorting socks", "and close the drawer."}

func open(t testing.TB, data []byte) *Build {
	t.Helper()
	build, err := Open(testenv.Write(t, filepath.Join(t.TempDir(), "claude.exe"), data))
	testenv.Must(t, err)
	t.Cleanup(func() { build.Close() })
	return build
}

func withSource(sources ...string) []byte {
	var modules []fakebuild.Module
	for i, source := range sources {
		modules = append(modules, fakebuild.Module{Name: fmt.Sprintf("chunk-%d.js", i), Source: source})
	}
	return fakebuild.Source("1.2.3", []string{"SOCK_LIMIT"}, modules...)
}

func TestATemplateRendersWithEverySwitchOff(t *testing.T) {
	const shared = `var r=/["'` + "`" + `]/;var LIMIT=4e3,other="x";function f(){let mark=1;return mark}var m="\u25B8";export{LIMIT,m as mark};`
	const source = `import{LIMIT}from"chunk-1.js";import{mark as G}from"chunk-1.js";import{env}from"chunk-1.js";var C="wool";` +
		"function F(P){let S=env.FORCE||get()!==void 0;return`# Sorting socks\n\\`${C}\\` \\${x} \\u2014 \\uD83E\\uDDE6 ${G} ${LIMIT}" +
		`${S?"":" by colour"}${get()===void 0?" alone":" together"} ${P}, and close the drawer.` + "`}function call(){return F(`at ${count()}`)}"
	for _, names := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("C=", "z9=", "{C}", "{z9}", "let S", "let $", "{S?", "{$?")} {
		text, err := open(t, withSource(names.Replace(source), shared)).Text(madeUp, "")
		testenv.Must(t, err)
		testenv.Equal(t, text.Marked(), "# Sorting socks\n`wool` ${x} — 🧦 ▸ 4000 by colour alone at ⟦(set at run time)⟧, and close the drawer.")
		testenv.Equal(t, strings.Join(text.Unplaced, "|"), " together")
	}
}

func TestUnescape(t *testing.T) {
	testenv.Equal(t, unescape([]byte(`a\n\\n\'\xe9\u{1F9E6}\v\0\uD83E\uDDE6\u25B8\uD83E.\`+"\n\xe9")), "a\n\\n'é🧦\v\x00🧦▸\uFFFD.é")
}

const (
	first  = "# Sorting socks\n\nEmpty the basket onto a clean table — never the floor. Set the odd ones aside until the end of the job.\n"
	middle = "Pair each sock with its twin, by colour first and by length second. Roll every pair from the toe, and lay it in row "
	last   = " of the drawer. When the basket is empty, count the odd ones, write the number down, and close the drawer."
	whole  = first + middle + "7" + last
)

func TestPiecesAreOrderedByAnEarlierText(t *testing.T) {
	headEdit := strings.Replace(middle, "Pair each sock", "Pair every last sock", 1)
	tailEdit := strings.Replace(first, "end of the job.\n", "end of the whole job.\n", 1)
	for name, c := range map[string]struct {
		pieces         []string
		like           string
		want, unplaced string
	}{
		"shuffled":             {[]string{last, "another feature's string", first, middle}, whole, first + middle + "⟦7⟧" + last, "another feature's string"},
		"sentence added":       {[]string{last, first + "Hum a tune. ", middle}, whole, first + "Hum a tune. " + middle + "⟦7⟧" + last, ""},
		"reworded at ends":     {[]string{last, tailEdit, headEdit}, whole, tailEdit + headEdit + "⟦7⟧" + last, ""},
		"a new value":          {[]string{last, first + "Allow an hour for every ", middle}, whole, first + "Allow an hour for every ⟦" + RunTimeValue + "⟧" + middle + "⟦7⟧" + last, ""},
		"piece removed":        {[]string{last, first}, whole, first + "⟦" + middle + "7⟧" + last, ""},
		"by an override":       {[]string{last, first, middle}, "---\nname: socks\n---\n" + strings.Replace(whole, "\n\n", "\n\nMy preface.\n\n", 1) + " My ending.", first + middle + "⟦7⟧" + last, ""},
		"by a marked text":     {[]string{last, first, middle}, first + middle + "⟦7⟧" + last, first + middle + "⟦7⟧" + last, ""},
		"the marker by itself": {[]string{last, madeUp.Start, first, middle}, whole, first + middle + "⟦7⟧" + last, ""},
	} {
		t.Run(name, func(t *testing.T) {
			text, err := open(t, fakebuild.Image("1.2.3", 6, c.pieces...)).Text(madeUp, c.like)
			testenv.Must(t, err)
			testenv.Equal(t, text.Marked(), c.want)
			testenv.Equal(t, strings.Join(text.Unplaced, "|"), c.unplaced)
		})
	}
}

func TestPiecesWithNothingToOrderByAreUnordered(t *testing.T) {
	text, err := open(t, fakebuild.Image("1.2.3", 5, last, first)).Text(madeUp, "")
	testenv.Must(t, err)
	testenv.Equal(t, text.Unordered, true)
	testenv.Contains(t, text.String(), first)
}

func TestWhatCannotBeReadIsAnError(t *testing.T) {
	literal := "var t=" + strconv.QuoteToASCII(whole)
	good, image := withSource(literal), fakebuild.Image("1.2.3", 6, first, middle, last)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"cut short":        {good[:len(good)-40], ErrLayout},
		"half replaced":    {slices.Concat(image[:4200], good[len(good)-200:]), ErrLayout},
		"unknown format":   {fakebuild.Image("1.2.3", 7, first, middle, last), ErrLayout},
		"no start":         {withSource(`var t="nothing"`), ErrNoMarker},
		"no end":           {withSource(`var t="# Sorting socks, unfinished"`), ErrNoMarker},
		"no last piece":    {fakebuild.Image("1.2.3", 6, first, middle), ErrNoMarker},
		"two sources":      {withSource(literal, strings.Replace(literal, "clean", "dirty", 1)), ErrAmbiguous},
		"two first pieces": {fakebuild.Image("1.2.3", 6, first, strings.Replace(first, "clean", "dirty", 1), last), ErrAmbiguous},
		"refers to itself": {withSource("var t=`# Sorting socks${t}${t} and close the drawer.`"), ErrLayout},
		"deeply nested":    {withSource(literal + ";" + strings.Repeat("(", 100_000)), ErrLayout},
	} {
		if _, err := open(t, c.data).Text(madeUp, whole); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestASignatureOrAnEqualCopyChangesNothing(t *testing.T) {
	literal := "var t=" + strconv.QuoteToASCII(whole)
	text, err := open(t, append(withSource(literal, literal), bytes.Repeat([]byte("signed"), 200_000)...)).Text(madeUp, "")
	testenv.Must(t, err)
	testenv.Equal(t, text.Marked(), whole)
}

func TestVersionAndNamesComeFromTheTables(t *testing.T) {
	for _, data := range [][]byte{withSource(), fakebuild.Image("1.2.3", 6, "9.9.9", "SOCK_LIMIT")} {
		build := open(t, data)
		version, err := build.Version()
		testenv.Must(t, err)
		testenv.Equal(t, version, "1.2.3")
		found, err := build.Names([]string{"SOCK_LIMIT", "SOCK"})
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(found), "map[SOCK:false SOCK_LIMIT:true]")
		prefixed, err := build.NamesStartingWith("SOCK_", "9")
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(prefixed), "[SOCK_LIMIT]")
	}
}

func TestAnUpgradeCanReplaceAnOpenBuild(t *testing.T) {
	build := open(t, withSource())
	testenv.Must(t, os.Rename(build.file.Name(), build.file.Name()+".old"))
}

// The time for each byte must not grow with the size.
func BenchmarkOrderingByALongText(b *testing.B) {
	for _, kilobytes := range []int{60, 240, 960} {
		b.Run(fmt.Sprint(kilobytes, "KB"), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			pieces := []string{first}
			for range kilobytes * 10 {
				pieces = append(pieces, fmt.Sprintf("Put sock %020d beside sock %020d, and then count to %020d. ",
					random.Uint64(), random.Uint64(), random.Uint64()))
			}
			like := strings.Join(pieces, "") + last
			random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
			build := open(b, fakebuild.Image("1.2.3", 6, append(pieces, last)...))
			b.SetBytes(int64(len(like)))
			for b.Loop() {
				text, err := build.Text(madeUp, like)
				testenv.Must(b, err)
				testenv.Equal(b, text.Marked() == like, true)
			}
		})
	}
}

func FuzzTables(f *testing.F) {
	f.Add(fakebuild.Image("1.2.3", 6, last, first, middle)[4096:], whole)
	f.Add(withSource("var t=" + strconv.QuoteToASCII(whole))[4096:], "")
	path := filepath.Join(f.TempDir(), "claude.exe")
	f.Fuzz(func(t *testing.T, data []byte, like string) {
		build, err := Open(testenv.Write(t, path, append([]byte("MZ"+strings.Repeat(" ", 64)), data...)))
		testenv.Must(t, err)
		defer build.Close()
		_, _ = build.Version()
		_, _ = build.Names([]string{"main"})
		if text, err := build.Text(madeUp, like); err == nil && !text.Unordered {
			testenv.Contains(t, text.String(), madeUp.End)
		}
	})
}

func FuzzTemplate(f *testing.F) {
	f.Add("var a=`${b?'x':\"\\u{1F9E6}\"}`;function f(p){return`# Sorting socks${a}${p}and close the drawer.`}f(1e3)")
	f.Fuzz(func(t *testing.T, source string) {
		s, err := new(Build).parseSource(&payload{}, []byte(source))
		if err != nil {
			return
		}
		for _, literal := range s.literalsStarting(madeUp.Start) {
			if text, err := s.render(literal); err == nil && !utf8.ValidString(text.String()) {
				t.Errorf("invalid UTF-8: %q", text.String())
			}
		}
	})
}
