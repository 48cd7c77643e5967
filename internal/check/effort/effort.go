// Package effort checks that each modelSettings key still sets the effort that the build sends.
package effort

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/inert"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/trial"
	"reverify/reports"
)

const table = "modelSettings"

// decoration is what a provider, a date or a context size adds to a model's id. The build matches keys without it.
var decoration = lazy.Regexp(`^(?:[a-z]+\.)+|(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?(?:\[1m\])?$`)

func canonical(model string) string { return decoration().ReplaceAllString(model, "") }

// Trial is one start of the build for a key.
type Trial struct {
	Key string
	// Selector is how the user gets to the key's model; it is empty if nothing does, and the build was not started.
	Selector string
	Sent     snapshot.Alias
	Err      error
}

// Trials returns one for each key, with its selector: the full id if the settings name it, else its family's alias.
func Trials(layers trial.Layers, aliases map[string]snapshot.Alias) []Trial {
	var trials []Trial
	named, names := namedModels(layers), slices.Sorted(maps.Keys(aliases))
	for _, key := range keysOf(layers) {
		t := Trial{Key: key}
		if i := slices.IndexFunc(named, func(model string) bool { return canonical(model) == canonical(key) }); i >= 0 {
			t.Selector = strings.TrimSuffix(named[i], "[1m]")
		} else if i := slices.IndexFunc(names, func(alias string) bool { return strings.Contains(key, alias) }); i >= 0 {
			t.Selector = names[i]
		}
		trials = append(trials, t)
	}
	return trials
}

func keysOf(layers trial.Layers) []string {
	var keys []string
	for _, layer := range layers {
		for _, entry := range inert.ModelSettings(layer.Original.Root).Get(table).Children {
			keys = append(keys, entry.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func namedModels(layers trial.Layers) []string {
	var models []string
	for _, layer := range layers.Loaded() {
		settings := inert.ModelSettings(layer.Original.Root)
		models = append(models, settings.Get("model").Text)
		for _, variable := range settings.Get("env").Children {
			models = append(models, variable.Text)
		}
	}
	return models
}

// Key judges one modelSettings key.
func Key(layers trial.Layers, t Trial) reports.Result {
	entry, layer := layers.Loaded().Find(table, t.Key)
	if !entry.Exists() {
		return inDroppedFile(layers, t.Key)
	}
	result := reports.Result{
		ID: table + "." + t.Key, Subject: t.Key, Places: []reports.Place{{File: layer.Name, Line: entry.Line}},
	}
	if t.Selector == "" {
		result.Status, result.Next = reports.Review, "check its spelling, or remove it"
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`, and the settings do not name that model",
			t.Key)
		return result
	}
	if t.Err != nil {
		result.Status, result.Next = reports.Unknown, "run `reverify probe` to see what the build does"
		result.Message = fmt.Sprintf("the modelSettings key `%s` was not tried: %v", t.Key, t.Err)
		return result
	}
	return compare(layers.Loaded(), t, result)
}

func compare(layers trial.Layers, t Trial, result reports.Result) reports.Result {
	level, _ := layers.Find(table, t.Key, "effortLevel")
	wanted, sent, current := inert.Word(level.Text), t.Sent.Effort, canonical(t.Sent.Model)
	result.Want, result.Got = reports.Scalar(wanted), reports.Scalar(sent)
	hasSuccessor := slices.ContainsFunc(keysOf(layers), func(other string) bool { return canonical(other) == current })
	switch reached := canonical(t.Key) == current || canonical(t.Key) == canonical(t.Selector); {
	case !reached && hasSuccessor:
		result.Status, result.Noted, result.Subject = reports.Skipped, true, t.Selector
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`; `%s` has a key of its own",
			t.Key, current)
	case !reached:
		result.Status, result.Subject = reports.Fail, t.Selector
		result.Next = fmt.Sprintf("rename the key to `%s`", current)
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`: `%s` is now %s, which is sent with effort %s",
			t.Key, t.Selector, current, sent)
	case wanted != "" && wanted != sent:
		result.Status, result.Next = reports.Fail, "set an effort that the model takes"
		result.Message = fmt.Sprintf("the modelSettings key `%s` asks for effort %s, and the build sends %s",
			t.Key, wanted, sent)
		if name, place := overruledBy(layers, t.Key, sent); name != "" {
			result.Message += ", as `" + name + "` says"
			result.Places, result.Next = slices.Compact(append(result.Places, place)), "remove one of the two"
		}
	default:
		result.Status = reports.Pass
		result.Message = fmt.Sprintf("`%s` reaches the modelSettings key `%s`, and is sent with effort %s",
			t.Selector, t.Key, sent)
	}
	return result
}

// overruledBy returns the setting that has the effort which was sent, if one does.
func overruledBy(layers trial.Layers, key, sent string) (string, reports.Place) {
	for _, path := range [][]string{
		{"env", "CLAUDE_CODE_EFFORT_LEVEL"}, {table, key, "maxEffortLevel"}, {"maxEffortLevel"}, {"effortLevel"},
	} {
		if value, layer := layers.Find(path...); value.Text == sent {
			return value.Key, reports.Place{File: layer.Name, Line: value.Line}
		}
	}
	return "", reports.Place{}
}

func inDroppedFile(layers trial.Layers, key string) reports.Result {
	entry, layer := layers.Find(table, key)
	line, path, why := layer.DropCause()
	return reports.Result{
		ID: table + "." + key, Subject: trial.KeyName(path), Status: reports.Fail, Next: "correct the line",
		Message: fmt.Sprintf("the modelSettings key `%s` has no effect: the build skips the whole file, as %s", key, why),
		Places:  []reports.Place{{File: layer.Name, Line: line}, {File: layer.Name, Line: entry.Line}},
	}
}
