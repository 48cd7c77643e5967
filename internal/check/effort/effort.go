// Package effort checks that each modelSettings key still sets the effort that the build sends.
package effort

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
	"reverify/internal/snapshot"
	"reverify/reports"
)

var modelSuffix = lazy.Regexp(`(?:-\d{8})?(?:\[1m\])?$`)

func canonical(model string) string { return modelSuffix().ReplaceAllString(model, "") }

// Trial is one start of the build for a key.
type Trial struct {
	Key string
	// Selector is how the user gets to the key's model; it is empty if nothing does, and the build was not started.
	Selector string
	Sent     snapshot.Alias
	Err      error
}

// Key judges one modelSettings key.
func Key(user settings.File, trial Trial) reports.Result {
	key, selector, sent, err := trial.Key, trial.Selector, trial.Sent, trial.Err
	result := reports.Result{ID: "modelSettings." + key, Subject: key, Status: reports.Unknown, Next: "run `reverify probe` to see what the build does"}
	if selector == "" {
		result.Status, result.Next = reports.Review, "check its spelling, or remove it"
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`, and the settings do not name that model", key)
		return result
	}
	if err != nil {
		result.Message = fmt.Sprintf("the modelSettings key `%s` was not tried: %v", key, err)
		return result
	}
	wanted, current := user.EffortFor(key), canonical(sent.Model)
	result.Want, result.Got = reports.Scalar(wanted), reports.Scalar(sent.Effort)
	hasSuccessor := slices.ContainsFunc(slices.Collect(maps.Keys(user.ModelSettings)), func(other string) bool { return canonical(other) == current })
	switch reached := canonical(key) == current || canonical(key) == canonical(selector); {
	case !reached && hasSuccessor:
		result.Status, result.Noted, result.Next = reports.Skipped, true, ""
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`; `%s` has a key of its own", key, current)
	case !reached:
		result.Status, result.Next = reports.Fail, fmt.Sprintf("rename the key to `%s`", current)
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`: `%s` is now %s, which is sent with effort %s", key, selector, current, sent.Effort)
	case wanted != "" && wanted != sent.Effort:
		result.Status, result.Next = reports.Fail, "set an effort that the model takes"
		result.Message = fmt.Sprintf("the modelSettings key `%s` asks for effort %s, and the build sends %s", key, wanted, sent.Effort)
	default:
		result.Status, result.Next = reports.Pass, ""
		result.Message = fmt.Sprintf("`%s` reaches the modelSettings key `%s`, and is sent with effort %s", selector, key, sent.Effort)
	}
	return result
}

// Selector returns how the user would get to a key's model: by its full id, or by its family's alias.
func Selector(user settings.File, key string, found snapshot.Snapshot) string {
	if user.NamesModel(canonical(key)) {
		return canonical(key)
	}
	for _, alias := range slices.Sorted(maps.Keys(found.Aliases)) {
		if strings.Contains(key, alias) {
			return alias
		}
	}
	return ""
}
