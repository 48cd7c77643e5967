package config

import (
	"fmt"
	"path/filepath"
	"testing"

	"reverify/internal/dev/testenv"
)

func TestWithNoConfigTheProjectIsTheOneThatASessionWouldLoad(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	for _, name := range []string{
		".git/HEAD", ".claude/settings.json", "shop/.git/HEAD", "shop/src/a", "shop/api/.claude/a",
		"shop/api/deep/a", "notes/CLAUDE.md", "plain/a",
	} {
		testenv.Write(t, filepath.Join(home, name), "")
	}
	const alone, both = " [] [settings.json]", " [{~/.claude } {. }] [~/.claude/settings.json]"
	for here, want := range map[string]string{
		".": "." + alone, "plain": "." + alone, ".claude": "." + alone,
		"shop/src": "shop" + both, "shop/api/deep": "api" + both, "notes": "notes" + both,
	} {
		t.Chdir(filepath.Join(home, here))
		c, err := Find("")
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(here, " ", filepath.Base(c.Project), " ", c.Setup, c.Settings), here+" "+want)
		testenv.Equal(t, c.Path(c.Log), filepath.Join(home, ".claude", DefaultLog))
	}
}
