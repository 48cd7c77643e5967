package trial

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/textfile"
	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot/probe"
)

// Settings is a settings file, and what the build made of it.
type Settings struct {
	setup.Source
	Scope setup.Scope
	// Original can hold secrets and commands.
	Original jsontree.Document
	// Malformed is the line at which the file stops being JSON, or 0.
	Malformed int
	Copy      inert.Settings

	// Dropped has the reasons if the build skips the whole file.
	Dropped []Objection
	// Kept is what the build read from the copy, and Effective what then applied, together with other copies.
	Kept, Effective jsontree.Node
	// Warnings are those of the whole start.
	Warnings []string
	// Err says why the file was not tried.
	Err error

	saved textfile.File
}

// Objection is the build's complaint about the value at a dotted path, which is empty for the whole file.
type Objection struct{ Path, Message string }

// ReadSettings reads a file for a trial.
func ReadSettings(source setup.Source, scope setup.Scope) Settings {
	saved, err := textfile.Open(source.Path)
	if err != nil {
		return Settings{Source: source, Scope: scope, Err: err}
	}
	return SettingsOf(source, scope, saved)
}

// SettingsOf takes a file that need not be on disk.
func SettingsOf(source setup.Source, scope setup.Scope, saved textfile.File) Settings {
	s := Settings{Source: source, Scope: scope, saved: saved}
	s.Original, s.Err = jsontree.Parse(saved.Raw)
	if syntax, isSyntax := errors.AsType[jsontree.SyntaxError](s.Err); isSyntax {
		s.Malformed, s.Err = syntax.Line, nil
	}
	return s
}

// TrySettings has the build load a copy of each file in its scope, up to four in one start.
func TrySettings(ctx context.Context, prober *probe.Prober, read []Settings) []Settings {
	if len(read) == 0 {
		return nil
	}
	files := slices.Clone(read)
	schema, err := buildSchema(ctx, prober)
	var starts []settingsStart
	for i := range files {
		file := &files[i]
		if file.Err == nil && err != nil {
			file.Err = err
		}
		if file.Err != nil {
			continue
		}
		file.Copy = inert.CopySettings(file.Original, schema)
		if file.Malformed > 0 {
			file.Copy = inert.Settings{Text: "{"}
		}
		starts = seat(starts, file)
	}
	var running sync.WaitGroup
	for _, start := range starts {
		running.Go(func() { start.run(ctx, prober) })
	}
	running.Wait()
	return files
}

func buildSchema(ctx context.Context, prober *probe.Prober) (jsontree.Node, error) {
	text, err := prober.SettingsSchema(ctx)
	if err != nil {
		return jsontree.Node{}, err
	}
	schema, err := jsontree.Parse(string(text))
	return schema.Root, err
}

var errRefusedToStart = errors.New("the build refused to start")

// settingsStart has the files of one start, by the scope that each is loaded in.
type settingsStart map[setup.Scope]*Settings

// aloneIn lets a profile stand in the user's scope, as the build trusts the two alike.
func aloneIn(scope setup.Scope) setup.Scope {
	if scope == setup.ProfileScope {
		return setup.UserScope
	}
	return scope
}

// seat adds a file to the first start that has its scope free.
func seat(starts []settingsStart, file *Settings) []settingsStart {
	for _, start := range starts {
		for _, scope := range []setup.Scope{file.Scope, aloneIn(file.Scope)} {
			if start[scope] == nil {
				start[scope] = file
				return starts
			}
		}
	}
	return append(starts, settingsStart{file.Scope: file})
}

func (start settingsStart) run(ctx context.Context, prober *probe.Prober) {
	answer, said, err := start.ask(ctx, prober)
	for scope, file := range start {
		// One file can end the start for all, as a profile with a faulty sandbox does.
		if alone := aloneIn(scope); errors.Is(err, errRefusedToStart) && (len(start) > 1 || alone != scope) {
			settingsStart{alone: file}.run(ctx, prober)
			continue
		}
		file.Err, file.Warnings = err, said
		if err == nil {
			file.take(answer, scope)
		}
	}
}

func (start settingsStart) ask(ctx context.Context, prober *probe.Prober) (jsontree.Node, []string, error) {
	e := newExperiment()
	e.Steps, e.Args = []probe.Step{{Control: "get_settings"}}, []string{"--bare"} // which runs no hook and fetches no plugin
	for _, scope := range slices.Sorted(maps.Keys(start)) {
		data, err := start[scope].saved.Encode(start[scope].Copy.Text)
		if err != nil {
			return jsontree.Node{}, nil, err
		}
		place(&e, scope, string(data))
	}
	seen, err := prober.Cached(ctx, e)
	if err != nil && seen.ExitCode > 0 {
		err = fmt.Errorf("%w: %w", errRefusedToStart, err)
	}
	if err != nil {
		return jsontree.Node{}, nil, err
	}
	answer, err := jsontree.Parse(string(seen.Answers[0].Response))
	if err != nil || !answer.Root.Get("sources").Exists() {
		return jsontree.Node{}, nil, fmt.Errorf("the build did not list its settings: %.200s", seen.Answers[0].Refusal)
	}
	return answer.Root, warnings(seen), nil
}

func (s *Settings) take(answer jsontree.Node, scope setup.Scope) {
	s.Effective = answer.Get("effective")
	for _, source := range answer.Get("sources").Children {
		if source.Get("source").Text == slots[scope].source {
			s.Kept = source.Get("settings")
			return
		}
	}
	doubted := ""
	for _, objection := range answer.Get("errors").Children {
		switch path := objection.Get("path").Text; {
		case scopeAt(objection.Get("file").Text) != scope:
		case s.Copy.Doubtful(path):
			doubted = path
		default:
			s.Dropped = append(s.Dropped, Objection{path, objection.Get("message").Text})
		}
	}
	if s.Dropped == nil && doubted != "" {
		s.Err = fmt.Errorf("the build refused the stand-in for the text of `%s`", doubted)
	}
}

// DropCause returns the line and the key, if any, for which the build skips the file, and a few words on it.
func (s Settings) DropCause() (line int, path, why string) {
	switch {
	case s.Malformed > 0:
		return s.Malformed, "", "it is not valid JSON"
	case s.Dropped[0].Path == "" && s.Original.Comment > 0:
		return s.Original.Comment, "", "it has a comment"
	case s.Dropped[0].Path == "" && s.Original.TrailingComma > 0:
		return s.Original.TrailingComma, "", "it has a trailing comma"
	case s.Dropped[0].Path == "":
		return 1, "", "it cannot be read as settings"
	}
	path = s.Dropped[0].Path
	return s.Copy.Root.Nearest(path).Line, path, "`" + KeyName(path) + "` has a value that is not allowed"
}

// KeyName spells a dotted path of a copy as the setup's uses spell the key: without indexes, events and stand-ins.
func KeyName(path string) string {
	parts := slices.DeleteFunc(strings.Split(path, "."), func(part string) bool {
		return part == "" || strings.ContainsAny(part, "0123456789")
	})
	switch {
	case len(parts) > 1 && parts[0] == "hooks" && (len(parts) == 2 || parts[len(parts)-1] == "hooks"):
		return parts[1]
	case len(parts) > 2 && (parts[0] == "hooks" || parts[0] == "modelSettings"):
		return parts[0] + "." + parts[len(parts)-1]
	}
	return strings.Join(parts, ".")
}
