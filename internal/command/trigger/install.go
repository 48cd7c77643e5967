package trigger

import (
	"fmt"
	"os"
	"slices"

	"reverify/internal/base/textfile"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
)

// Subcommand is how the hook calls reverify, and how its entry is known in a settings file.
var Subcommand = []string{"hook", "session-start"}

const hookTimeout = 10 // seconds

func isOurs(hook Command) bool {
	return len(hook.Args) >= len(Subcommand) && slices.Equal(hook.Args[:len(Subcommand)], Subcommand)
}

// Edit says what became of a settings file.
type Edit struct {
	Changed bool
	// Backup is the copy of the file as it was, if there was one.
	Backup string
	// Untried says why the build was not asked whether it loads the file.
	Untried error
}

// Install registers program as a SessionStart hook, in place of an earlier registration.
// It changes nothing if try shows that the build would not run the hook.
func Install(path, program string, flags []string, try func(textfile.File) (*rehearsal.Fault, error)) (Edit, error) {
	hook := Command{Type: "command", Command: program, Args: slices.Concat(Subcommand, flags), Timeout: hookTimeout}
	var untried error
	done, err := edit(path, func(file textfile.File) (string, error) {
		updated, err := withHook(file, hook)
		if err != nil {
			return "", fmt.Errorf("%s: %w; correct that, and install the hook again", path, err)
		}
		var fault *rehearsal.Fault
		fault, untried = try(file) // as it stands, so that a line is one that the user can find
		return updated, wouldRunHooks(file, fault, untried == nil)
	})
	done.Untried = untried
	return done, err
}

func wouldRunHooks(file textfile.File, fault *rehearsal.Fault, isTried bool) error {
	document, _ := jsontree.Parse(file.Text()) // the hook has been added to it
	// With no build to ask, go by what every known build refuses.
	if line, why := rehearsal.SyntaxFault(setup.File{JSON: document}); !isTried && why != "" {
		fault = &rehearsal.Fault{Line: line, Why: why}
	}
	if fault != nil && !fault.Doubtful {
		return fmt.Errorf("%s:%d: Claude Code skips this whole file, as %s; correct that, and install the hook again",
			file.Path, fault.Line, fault.Why)
	}
	if off := document.Root.Get("disableAllHooks"); off.JSON() == "true" {
		return fmt.Errorf("%s:%d: `disableAllHooks` would keep the hook from running; remove it, and install the hook again",
			file.Path, off.Line)
	}
	return nil
}

// Remove takes the hook out again.
func Remove(path string) (Edit, error) {
	return edit(path, func(file textfile.File) (string, error) {
		left, _, err := withoutHook(file.Raw)
		if err != nil {
			return "", fmt.Errorf("%s: %w; correct that, and remove the hook again", path, err)
		}
		return left, nil
	})
}

func edit(path string, change func(textfile.File) (string, error)) (Edit, error) {
	file, err := textfile.OpenOrNew(path)
	if err != nil {
		return Edit{}, err
	}
	updated, err := change(file)
	if err != nil || updated == file.Raw {
		return Edit{}, err
	}
	done := Edit{Changed: true}
	if file.Raw != "" {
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
