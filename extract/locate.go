package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// minBuildSize tells a build from a launcher or an empty file; npm's installer uses the same test.
const minBuildSize = 4096

// Locate returns the installed binary: the first real one behind PATH, else in the
// folders of the native installer, npm, Homebrew and WinGet.
func Locate() (string, error) {
	var starts []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) { // a relative entry would let the current folder choose what the probe runs
			for _, name := range []string{"claude.exe", "claude", "claude.cmd", "claude.ps1"} {
				starts = append(starts, filepath.Join(dir, name))
			}
		}
	}
	usual := usualPlaces()
	var rejected []string
	for _, start := range append(starts, usual...) {
		if path, found := follow(start, hasPayload); found {
			return path, nil
		}
		if _, err := os.Lstat(start); err == nil && !slices.Contains(rejected, start) {
			rejected = append(rejected, start)
		}
	}
	message := "no Claude Code binary on PATH or at " + strings.Join(usual, ", ")
	if len(rejected) > 0 {
		message += "; a launcher, a placeholder or a damaged file: " + strings.Join(rejected, ", ")
	}
	return "", fmt.Errorf("%s; pass --claude PATH, or --claude latest to download one", message)
}

// Resolve follows links, npm's shims and its placeholder from path to the real binary.
func Resolve(path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%w; pass the binary with --claude PATH", err)
	}
	if target, found := follow(path, isExecutable); found {
		return target, nil
	}
	return "", fmt.Errorf("%s is a launcher, a placeholder or no executable, and no build is in %s; "+
		"pass the real binary with --claude PATH", path, strings.Join(npmScopes(path), ", "))
}

func follow(start string, accept func(string) bool) (string, bool) {
	target, err := filepath.EvalSymlinks(start)
	if err != nil {
		return "", false
	}
	if accept(target) {
		return target, true
	}
	for _, scope := range npmScopes(target) {
		candidates := []string{filepath.Join(scope, "claude-code", "bin", "claude.exe")}
		for _, parent := range []string{scope, filepath.Join(scope, "claude-code", "node_modules", "@anthropic-ai")} {
			for _, dir := range subfolders(parent, "claude-code-") {
				candidates = append(candidates, filepath.Join(dir, "claude.exe"), filepath.Join(dir, "claude"))
			}
		}
		if i := slices.IndexFunc(candidates, accept); i >= 0 {
			return candidates[i], true
		}
	}
	return "", false
}

// npmScopes lists where npm's packages are, seen from a shim or from the placeholder.
func npmScopes(launcher string) []string {
	dir := filepath.Dir(launcher)
	switch {
	case filepath.Base(filepath.Dir(dir)) == "claude-code":
		return []string{filepath.Join(dir, "..", "..")}
	case filepath.Base(dir) == ".bin":
		return []string{filepath.Join(dir, "..", "@anthropic-ai")}
	}
	scope := filepath.Join("node_modules", "@anthropic-ai")
	return []string{filepath.Join(dir, scope), filepath.Join(dir, "..", "lib", scope)}
}

func usualPlaces() []string {
	var places []string
	if home, err := os.UserHomeDir(); err == nil {
		bin := filepath.Join(home, ".local", "bin")
		places = append(places, filepath.Join(bin, "claude.exe"), filepath.Join(bin, "claude"),
			filepath.Join(home, ".claude", "local", "claude"))
	}
	if dir := os.Getenv("APPDATA"); dir != "" {
		places = append(places, filepath.Join(dir, "npm", "claude.cmd"))
	}
	if dir := os.Getenv("LOCALAPPDATA"); dir != "" {
		for _, folder := range subfolders(filepath.Join(dir, "Microsoft", "WinGet", "Packages"), "Anthropic.ClaudeCode_") {
			places = append(places, filepath.Join(folder, "claude.exe"))
		}
	}
	if prefix := os.Getenv("HOMEBREW_PREFIX"); prefix != "" {
		places = append(places, filepath.Join(prefix, "bin", "claude"))
	} else if runtime.GOOS == "darwin" {
		places = append(places, "/opt/homebrew/bin/claude", "/usr/local/bin/claude")
	}
	return places
}

func subfolders(parent, prefix string) []string {
	entries, _ := os.ReadDir(parent)
	var found []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			found = append(found, filepath.Join(parent, entry.Name()))
		}
	}
	return found
}

func isExecutable(path string) bool { return inspect(path, func(*Build) bool { return true }) }

// hasPayload passes over other programs named claude, such as the desktop app's launcher.
func hasPayload(path string) bool {
	return inspect(path, func(b *Build) bool {
		_, err := b.findTrailer()
		return err == nil
	})
}

func inspect(path string, test func(*Build) bool) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() < minBuildSize {
		return false
	}
	b, err := Open(path)
	if err != nil {
		return false
	}
	defer b.Close()
	return test(b)
}
