// Package scaffold writes a first config from what a folder holds.
package scaffold

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/extract"
	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/config"
	"reverify/internal/setup"
	"reverify/internal/setup/settings"
)

// Survey is what was recognised in a folder.
type Survey struct {
	config.Config
	// Found is the setup, which needs no entry in the config.
	Found setup.Setup
	// Folders are its roots, but for the plugins and projects inside the folder, whose layout always tells.
	Folders []*setup.Root
	// HasTop is set if the folder itself is one of them.
	HasTop bool
	// ClaudeFolder is this machine's, as a config would name it, if it has settings and is another folder.
	ClaudeFolder string
	// BaseVersion is the version that an override says it was last compared with.
	BaseVersion string
}

var (
	checkedAgainst = lazy.Regexp(`(?i)((?:re-?)?(?:diffed|verified|checked|tested) (?:against|with|on) (?:Claude Code )?|` +
		`Claude Code version:? )v?(` + release.Pattern + `)( on \d{4}-\d\d-\d\d)?`)
	anyVersion   = lazy.Regexp(`\b` + release.Pattern + `\b`)
	saysOverride = lazy.Regexp(`(?i)overrid\w+ (?:of )?the (?:bundled|built-in)`)
	hookVariable = lazy.Regexp(`\$(?:env:|\{)?(\w*HOOK\w*)`)
	interpreters = map[string][]string{
		".ps1": {"pwsh", "-NoProfile", "-File"}, ".sh": {"bash"}, ".bats": {"bats", "--tap"},
	}
)

// prefaceSize is how much of a file can say what the file is.
const prefaceSize = 3000

// Of surveys dir. It runs nothing.
func Of(dir string) Survey {
	var s Survey
	s.Dir, _ = filepath.Abs(dir) // without a working folder, nothing is recognised
	s.addVersionLine("README.md", s.read("README.md"))
	s.addOverrides()
	s.Log = append(glob(s.Dir, "CHANGE*.md", "[Cc]hange*.md"), config.DefaultLog)[0]
	if len(glob(s.Dir, config.DefaultClaims)) > 0 {
		s.Claims = config.DefaultClaims
	}
	s.Found, s.ClaudeFolder = setup.Read(s.SetupSources(nil)), otherClaudeFolder(s.Dir)
	s.addFolders()
	for _, file := range s.Found.Settings {
		if dir := path.Dir(file.Name); dir == "." || dir == ".claude" {
			s.Settings = append(s.Settings, file.Name)
		}
	}
	s.addSuites()
	return s
}

func (s *Survey) addFolders() {
	for _, root := range s.Found.Roots {
		isListed := slices.ContainsFunc(s.Folders, func(other *setup.Root) bool { return other.Name == root.Name })
		if !isListed && (root.Name == "." || root.Scope == setup.UserScope) {
			s.Folders = append(s.Folders, root)
			s.HasTop = s.HasTop || root.Name == "."
		}
	}
}

func (s *Survey) read(name string) string {
	text, _ := textfile.Read(s.Path(name)) // a file that cannot be read is not recognised
	return text
}

func (s *Survey) addOverrides() {
	for _, skill := range config.Skills(s.Dir) {
		text := s.read(skill.File)
		preface := text[:min(len(text), prefaceSize)]
		if _, bundled := extract.MarkersFor(skill.Skill); !bundled && !saysOverride().MatchString(preface) {
			continue
		}
		s.Overrides = append(s.Overrides, skill)
		version := s.addVersionLine(skill.File, preface)
		s.BaseVersion = cmp.Or(s.BaseVersion, version, anyVersion().FindString(preface))
	}
}

func (s *Survey) addSuites() {
	for _, script := range glob(s.Dir, "test*/*", "*/test*/*", ".claude/*/test*/*", "hooks/*test*") {
		interpreter, known := interpreters[path.Ext(script)]
		// A hook that runs a project's tests is no test of a hook.
		isHook := slices.ContainsFunc(s.Found.Hooks, func(hook setup.Hook) bool { return hook.Script == script })
		if known && !isHook && strings.Contains(strings.ToLower(path.Base(script)), "test") {
			s.Suites = append(s.Suites, config.Suite{
				Name: strings.TrimSuffix(script, path.Ext(script)), Run: append(slices.Clone(interpreter), script),
				Env: hookUnderTest(s.Dir, script, s.read(script)),
			})
		}
	}
}

func otherClaudeFolder(dir string) string {
	folder, err := settings.ConfigDir()
	if err != nil || glob(folder, "settings.json") == nil ||
		textfile.Same(filepath.Join(dir, "settings.json"), filepath.Join(folder, "settings.json")) {
		return ""
	}
	return settings.Name(folder)
}

func glob(dir string, patterns ...string) []string {
	return slices.Compact(slices.Sorted(slices.Values(textfile.Glob(dir, patterns...))))
}

// addVersionLine returns the version that the line names.
func (s *Survey) addVersionLine(file, text string) string {
	match := checkedAgainst().FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	pattern := match[1] + "{version}"
	if match[3] != "" {
		pattern += " on {date}"
	}
	s.Versions = append(s.Versions, config.VersionLine{File: file, Pattern: pattern})
	return match[2]
}

// hookUnderTest points a suite's HOOK variable at the one script in the folder above it.
func hookUnderTest(dir, script, text string) map[string]string {
	hooks := glob(dir, path.Join(path.Dir(path.Dir(script)), "*"+path.Ext(script)))
	if match := hookVariable().FindStringSubmatch(text); match != nil && len(hooks) == 1 {
		return map[string]string{match[1]: hooks[0]}
	}
	return nil
}
