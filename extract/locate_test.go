package extract

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

func emptyMachine(t *testing.T) string {
	home, err := filepath.EvalSymlinks(t.TempDir())
	testenv.Must(t, err)
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "HOMEBREW_PREFIX"} {
		t.Setenv(name, home)
	}
	t.Setenv("PATH", filepath.Join(home, "first")+string(filepath.ListSeparator)+filepath.Join(home, "second"))
	return home
}

func TestLocateFindsTheRealFile(t *testing.T) {
	const npm = "first/node_modules/@anthropic-ai/"
	for name, c := range map[string]struct {
		decoys []string
		real   string
	}{
		"native":               {nil, ".local/bin/claude.exe"},
		"behind an empty file": {[]string{"first/claude.exe"}, "second/claude.exe"},
		"npm shim":             {[]string{"first/claude.cmd"}, npm + "claude-code/bin/claude.exe"},
		"npm placeholder":      {[]string{"first/claude.ps1", npm + "claude-code/bin/claude.exe"}, npm + "claude-code/node_modules/@anthropic-ai/claude-code-win32-x64/claude.exe"},
		"beside the wrapper":   {[]string{"first/claude", npm + "claude-code/bin/claude.exe"}, npm + "claude-code-linux-x64/claude"},
		"WinGet":               {nil, "Microsoft/WinGet/Packages/Anthropic.ClaudeCode_Source/claude.exe"},
		"Homebrew":             {nil, "bin/claude"},
	} {
		t.Run(name, func(t *testing.T) {
			home := emptyMachine(t)
			for _, decoy := range c.decoys {
				testenv.Write(t, filepath.Join(home, decoy), "")
			}
			want := testenv.Write(t, filepath.Join(home, c.real), withSource())
			got, err := Locate()
			testenv.Must(t, err)
			testenv.Equal(t, got, want)
		})
	}
}

func TestLocateFollowsAChainOfLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: making a link needs a privilege on Windows")
	}
	home := emptyMachine(t)
	want := testenv.Write(t, filepath.Join(home, "versions", "1.2.3"), withSource())
	testenv.Write(t, filepath.Join(home, "first", "claude.exe"), "MZ another program"+strings.Repeat(" ", 5000))
	testenv.Must(t, os.Symlink(want, filepath.Join(home, "current")))
	testenv.Must(t, os.Symlink("../current", filepath.Join(home, "first", "claude")))
	got, err := Locate()
	testenv.Must(t, err)
	testenv.Equal(t, got, want)
}

func TestLocateNamesThePlacesTriedAndTheFlag(t *testing.T) {
	shim := testenv.Write(t, filepath.Join(emptyMachine(t), "first", "claude.cmd"), "@echo off")
	_, err := Locate()
	testenv.Fails(t, err, shim, filepath.Join(".local", "bin"), "--claude PATH")
	_, err = Resolve(shim)
	testenv.Fails(t, err, "launcher", "node_modules", "--claude PATH")
}
