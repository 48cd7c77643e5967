package probe

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
	"reverify/reports"
)

var modelSuffix = lazy.Regexp(`(?:-\d{8})?(?:\[1m\])?$`)

func canonical(model string) string { return modelSuffix().ReplaceAllString(model, "") }

// ModelKey checks that a modelSettings key is still reached, by starting the build with it.
func (p *Prober) ModelKey(ctx context.Context, user settings.File, key string, found Findings) reports.Result {
	result := reports.Result{ID: "modelSettings." + key, Status: reports.Unknown, Next: "run `reverify probe` to see what the build does"}
	selector := selectorFor(user, key, found)
	if selector == "" {
		result.Status, result.Next = reports.Review, "check its spelling, or remove it"
		result.Message = fmt.Sprintf("no alias reaches the modelSettings key `%s`, and the settings do not name that model", key)
		return result
	}
	under, err := user.ForModel(selector)
	var sent Target
	if err == nil {
		sent, err = p.WithSettings(ctx, under)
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

// selectorFor returns how the user would get to a key's model: by its full id, or by its family's alias.
func selectorFor(user settings.File, key string, found Findings) string {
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
