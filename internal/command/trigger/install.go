package trigger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"reverify/internal/base/textfile"
	"reverify/internal/setup/settings"
)

// Subcommand is how the hook calls reverify, and how its entry is known in a settings file.
var Subcommand = []string{"hook", "session-start"}

const hookTimeout = 10 // seconds

func isOurs(hook settings.Command) bool {
	return len(hook.Args) >= len(Subcommand) && slices.Equal(hook.Args[:len(Subcommand)], Subcommand)
}

// Edit says what became of a settings file.
type Edit struct {
	Changed bool
	// Backup is the copy of the file as it was, if there was one.
	Backup string
}

// Install registers program as a SessionStart hook, in place of an earlier registration.
func Install(path, program string, flags []string) (Edit, error) {
	hook := settings.Command{Type: "command", Command: program, Args: slices.Concat(Subcommand, flags), Timeout: hookTimeout}
	return edit(path, func(text string) (string, error) { return settings.AddSessionHook(path, text, hook, isOurs) })
}

// Remove takes the hook out again.
func Remove(path string) (Edit, error) {
	return edit(path, func(text string) (string, error) { return settings.RemoveSessionHook(path, text, isOurs) })
}

func edit(path string, change func(string) (string, error)) (Edit, error) {
	file, err := textfile.Open(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		file = textfile.New(path)
	} else if err != nil {
		return Edit{}, err
	}
	updated, err := change(file.Raw)
	if err != nil || updated == file.Raw {
		return Edit{}, err
	}
	done := Edit{Changed: true}
	if !isNew {
		backup := file
		backup.Path = unusedName(path)
		if err := backup.Save(file.Raw); err != nil {
			return Edit{}, err
		}
		done.Backup = backup.Path
	}
	return done, file.Save(updated)
}

func unusedName(path string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.reverify-%d.bak", path, n)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
