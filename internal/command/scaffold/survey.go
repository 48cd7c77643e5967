// Package scaffold writes a first config from what a folder holds.
package scaffold

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/extract"
	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/config"
)

// Survey is what was recognised in a folder.
type Survey struct {
	Config config.Config
	// BaseVersion is the version that an override says it was last compared with.
	BaseVersion string
}

var (
	checkedAgainst = lazy.Regexp(`(?i)((?:re-?)?(?:diffed|verified|checked|tested) (?:against|with|on) (?:Claude Code )?|Claude Code version:? )v?(` + release.Pattern + `)( on \d{4}-\d\d-\d\d)?`)
	anyVersion     = lazy.Regexp(`\b` + release.Pattern + `\b`)
	saysOverride   = lazy.Regexp(`(?i)overrid\w+ (?:of )?the (?:bundled|built-in)`)
	hookVariable   = lazy.Regexp(`\$(?:env:|\{)?(\w*HOOK\w*)`)
	interpreters   = map[string][]string{".ps1": {"pwsh", "-NoProfile", "-File"}, ".sh": {"bash"}, ".bats": {"bats", "--tap"}}
)

// prefaceSize is how much of a file can say what the file is.
const prefaceSize = 3000

// Look surveys dir. It runs nothing.
func Look(dir string) Survey {
	var s Survey
	read := func(name string) string {
		text, _ := textfile.Read(filepath.Join(dir, name)) // a file that cannot be read is not recognised
		return text
	}
	s.addVersionLine("README.md", read("README.md"))
	for _, skill := range config.Skills(dir) {
		text := read(skill.File)
		preface := text[:min(len(text), prefaceSize)]
		if _, bundled := extract.MarkersFor(skill.Skill); !bundled && !saysOverride().MatchString(preface) {
			continue
		}
		s.Config.Overrides = append(s.Config.Overrides, skill)
		if version := s.addVersionLine(skill.File, preface); s.BaseVersion == "" {
			if s.BaseVersion = version; version == "" {
				s.BaseVersion = anyVersion().FindString(preface)
			}
		}
	}
	s.Config.Settings = glob(dir, "settings*.json", ".claude/settings*.json")
	s.Config.Log = append(glob(dir, "CHANGE*.md", "[Cc]hange*.md"), config.DefaultLog)[0]
	if len(glob(dir, config.DefaultClaims)) > 0 {
		s.Config.Claims = config.DefaultClaims
	}
	for _, script := range glob(dir, "test*/*", "*/test*/*", ".claude/*/test*/*", "hooks/*test*") {
		if interpreter, known := interpreters[path.Ext(script)]; known && strings.Contains(strings.ToLower(path.Base(script)), "test") {
			name := strings.TrimSuffix(script, path.Ext(script))
			s.Config.Suites = append(s.Config.Suites, config.Suite{Name: name, Run: append(slices.Clone(interpreter), script), Env: hookUnderTest(dir, script, read(script))})
		}
	}
	return s
}

func glob(dir string, patterns ...string) []string {
	var found []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		found = append(found, matches...)
	}
	slices.Sort(found)
	return slices.Compact(found)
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
	s.Config.Versions = append(s.Config.Versions, config.VersionLine{File: file, Pattern: pattern})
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
