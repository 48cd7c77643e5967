package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reverify/internal/dev/testenv"
)

type files map[string]string

func (f files) write(t testing.TB, dir string) string {
	for name, text := range f {
		testenv.Write(t, filepath.Join(dir, filepath.FromSlash(name)), text)
	}
	return dir
}

// scratchHome keeps a test from this machine's Claude folder.
func scratchHome(t testing.TB) string {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	return dir
}

func readFolder(dir string) Setup { return Read(Sources{Folders: []Source{{".", dir}}}) }

func (f files) read(t testing.TB) Setup {
	scratchHome(t)
	return readFolder(f.write(t, t.TempDir()))
}

func inventory(s Setup) string {
	var lines []string
	for _, file := range s.Files {
		lines = append(lines, fmt.Sprint(file.Name, " ", file.Kind))
	}
	for _, file := range s.Settings {
		lines = append(lines, fmt.Sprint(file.Name, " in ", file.Scope))
	}
	for _, d := range slices.Concat(s.Agents, s.Skills) {
		lines = append(lines, "="+strings.TrimPrefix(d.Plugin+"/"+d.Name, "/"))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

const agent = "---\nname: finder\ndescription: Finds: things\n---\nFind.\n"

func TestAClaudeFolderYieldsOnlyItsSetup(t *testing.T) {
	testenv.Equal(t, inventory(files{
		"settings.json": "{}", "settings.local.json": "", "CLAUDE.md": "", "agents/a.md": agent, "agents/notes.md": "Notes.",
		"commands/git/land.md": "Land.", "skills/tidy/SKILL.md": "Tidy.", "skills/tidy/more.md": "", "statusline.sh": "",
		"profiles/fast.json": "{}", "mods/idle/.claude-plugin/plugin.json": `{"name": "rest"}`, "mods/idle/agents/a.md": agent,

		".credentials.json": "{}", "history.jsonl": "", "CHANGELOG.md": "", "reverify.yaml": "", ".reverify/baseline.json": "{}",
		"projects/p/memory/CLAUDE.md": "", "shell-snapshots/s.sh": "", "file-history/x/CLAUDE.md": "", "plans/plan.md": "",
		"plugins/cache/x/.claude-plugin/plugin.json": "{}", "plugins/marketplaces/x/.claude-plugin/plugin.json": "{}",
		"skills/tidy/node_modules/x/index.js": "", "hooks/.git/hooks/a.sh": "",
	}.read(t)), `=finder
=git:land
=rest/finder
=tidy
CLAUDE.md instructions
agents/a.md agent
agents/notes.md instructions
commands/git/land.md skill
mods/idle/.claude-plugin/plugin.json plugin
mods/idle/agents/a.md agent
profiles/fast.json in profile
profiles/fast.json settings
settings.json in user
settings.json settings
settings.local.json in local
settings.local.json settings
skills/tidy/SKILL.md skill
skills/tidy/more.md instructions
statusline.sh script`)
}

func TestAProjectsOwnCodeIsNotSetup(t *testing.T) {
	testenv.Equal(t, inventory(files{
		".claude/settings.json": "{}", ".claude/agents/a.md": agent, ".mcp.json": "{}", "api/CLAUDE.md": "",
		"scripts/ask.sh": "claude -p hello", "scripts/deploy.sh": "make", "hooks/useCart.ts": "", "commands/help.md": "",
		".claude/worktrees/w/.claude/settings.json": "{}", "node_modules/x/CLAUDE.md": "", ".vscode/settings.json": "{}",
	}.read(t)), `.claude/agents/a.md agent
.claude/settings.json in project
.claude/settings.json settings
.mcp.json MCP servers
=finder
api/CLAUDE.md instructions
scripts/ask.sh script`)
}

func TestARepositoryOfPluginsNeedsNoManifests(t *testing.T) {
	s := files{
		".claude-plugin/marketplace.json": "{}", "plugins/one/.claude-plugin/plugin.json": `{"name": "first"}`,
		"plugins/one/skills/tidy/SKILL.md": "", "plugins/two/agents/a.md": agent, "plugins/three/commands/go.md": "",
	}.read(t)
	testenv.Contains(t, inventory(s), "=first/tidy", "=two/finder", "=three/go")
	testenv.Equal(t, len(s.Plugins), 3)
}

func TestTheLogIsHistoryAndAFileIsReadOnce(t *testing.T) {
	scratchHome(t)
	dir := files{"rules/log.md": "Dropped `OldTool`.", "settings.json": `{"model": "opus"}`, "blog/a.txt": "Opus 5.5"}.write(t, t.TempDir())
	in := Source{".", dir}
	s := Read(Sources{
		Folders: []Source{in, in}, Settings: []Source{in.child("settings.json")}, Articles: []Source{in.child("blog/a.txt")},
		Except: []string{in.child("rules/log.md").Path},
	})
	testenv.Equal(t, inventory(s), "blog/a.txt article\nsettings.json in user\nsettings.json settings")
}

func TestLinksAreFollowedButNotInCirclesOrToCredentials(t *testing.T) {
	scratchHome(t)
	dir := files{"own/skills/keep": "", "kept/tidy/SKILL.md": "", "own/.credentials.json": `{"a": 1}`}.write(t, t.TempDir())
	for link, target := range map[string]string{
		"own/skills/tidy": "kept/tidy", "kept/tidy/again": "own/skills", "own/settings.json": "own/.credentials.json",
	} {
		if os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)) != nil || !(Source{Path: dir}).child(link).exists() {
			t.Skip("this system makes no links")
		}
	}
	testenv.Equal(t, inventory(readFolder(filepath.Join(dir, "own"))), "=tidy\nskills/tidy/SKILL.md skill")
}

func TestAnUnreadableFileStopsNoOther(t *testing.T) {
	s := files{
		"agents/a.md": "\x00\xff", "agents/b.md": strings.Repeat("x", maxFileSize+1), "agents/c.md": "\uFEFF" + strings.ReplaceAll(agent, "\n", "\r\n"),
		"settings.json": "{\n\"a\": }",
	}.read(t)
	testenv.Fails(t, s.Files[0].Err, "line 2 is not valid JSON")
	testenv.Fails(t, s.Files[1].Err, "it is not UTF-8")
	testenv.Fails(t, s.Files[2].Err, "limit of 1 MiB")
	testenv.Equal(t, s.Agents[0].Name, "finder")
	testenv.Equal(t, len(s.Settings), 1)
	testenv.Fails(t, readFolder(filepath.Join(t.TempDir(), "absent")).Files[0].Err)
}

func TestAPassedLimitIsSaidOnce(t *testing.T) {
	scratchHome(t)
	w := newWalker()
	w.found = make([]candidate, maxFiles-1)
	w.folder(Source{".", files{"rules/a.md": "", "rules/b.md": "", "rules/c.md": ""}.write(t, t.TempDir())})
	testenv.Equal(t, len(w.found), maxFiles+1)
	testenv.Fails(t, w.found[maxFiles].err, "limit of 10000 files")
}

func hooksJSON(event, command string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"hooks": [{"type": "command", "command": %q}]}]}}`, event, command)
}

func BenchmarkRead(b *testing.B) {
	const paragraph = "Use the `Agent` tool with Opus 5.5 when a task is large, and read each file before you change it.\n" +
		"Say what was checked and what was not, then run `/compact`. 默认使用 `effortLevel`，见 CLAUDE_CODE_SAMPLE。\n\n"
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint(count, " files"), func(b *testing.B) {
			scratchHome(b)
			all := files{}
			for i := range count {
				all[fmt.Sprintf("agents/%d.md", i)] = "---\nname: a\ntools: Read, Grep\nmodel: opus\n---\n" + strings.Repeat(paragraph, 15)
			}
			dir := all.write(b, b.TempDir())
			b.ReportAllocs()
			for b.Loop() {
				readFolder(dir)
			}
		})
	}
}
