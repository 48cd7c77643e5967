package setup

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
)

var (
	importSyntax = lazy.Regexp(`(?:^|\s)@((?:[^\s\\]|\\ )+)`)
	// notImporting is where the build looks for no import: comments, code blocks and code spans.
	notImporting = lazy.Regexp("(?ms)<!--.*?-->|^[ \t]*(?:```|~~~).*?(?:^[ \t]*(?:```|~~~)|\\z)|``[^\n]+?``|`[^`\n]+`")
)

// readImports takes the files that instructions import, and notes the imports that lead nowhere.
func (r *reader) readImports(c candidate, text string) {
	if !strings.Contains(text, "@") {
		return
	}
	text = notImporting().ReplaceAllStringFunc(text, func(skipped string) string {
		return "`" + strings.Repeat("\n", strings.Count(skipped, "\n"))
	})
	for i, line := range strings.Split(text, "\n") {
		for _, match := range importSyntax().FindAllStringSubmatch(line, -1) {
			written, _, _ := strings.Cut(strings.ReplaceAll(match[1], `\ `, " "), "#")
			r.readImport(c, Import{Written: written, File: c.Name, Line: i + 1})
		}
	}
}

func (r *reader) readImport(c candidate, found Import) {
	bare := strings.TrimRight(found.Written, ".,;:!?)*_。，") // some builds leave off a sentence's punctuation
	target, isKnown := c.home.resolve(c.child(".."), bare)
	if whole, _ := c.home.resolve(c.child(".."), found.Written); !target.exists() && whole.exists() {
		target = whole // only now, as Windows also opens a file under its name with a dot added
	}
	if !target.exists() {
		// The build counts from where a linked file really is.
		if beside := filepath.Join(filepath.Dir(realPath(c.Path)), bare); (Source{Path: beside}).exists() {
			target.Path = beside
		}
	}
	info, err := os.Stat(target.Path)
	switch {
	case err == nil && !info.IsDir():
		at := r.take(candidate{Source: target, kind: InstructionsKind, home: c.home, isMemory: true})
		if at < 0 {
			return
		}
		found.Target = r.found[at].Name
	case err != nil && isFileName(bare):
		found.Elsewhere = !isKnown || strings.Contains(path.Base(found.Written), ".local")
	default:
		return // a folder, a person or a package
	}
	r.Imports = append(r.Imports, found)
}

// resolve follows a path that a file in dir gives, as the build would once the home is in its place. If the path is
// not known, what is missing here may be there.
func (h *home) resolve(dir Source, written string) (file Source, isKnown bool) {
	written = strings.ReplaceAll(written, `\`, "/")
	rest, inUsersHome := strings.CutPrefix(written, "~/")
	if !inUsersHome && !path.IsAbs(written) && !strings.Contains(written, ":") {
		file = dir.child(written)
		_, isInside := h.within(file)
		return file, h.installed || isInside
	}
	if _, inside, found := strings.Cut(written, "/.claude/"); found && h.scope == UserScope && h.child(inside).exists() {
		return h.child(inside), true
	}
	if usersHome, err := os.UserHomeDir(); err == nil && inUsersHome {
		written = filepath.Join(usersHome, rest)
	}
	return Source{Name: settings.Name(written), Path: filepath.Clean(written)}, h.installed && filepath.IsAbs(written)
}
