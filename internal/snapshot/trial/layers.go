package trial

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"reverify/internal/setup"
	"reverify/internal/setup/inert"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/probe"
)

// Layer is a settings file that applies to the user's sessions.
type Layer struct {
	Settings
	// Named is set if the config names it, so that its hooks may run in a hook case.
	Named bool
}

// Layers is ordered with the winner last.
type Layers []Layer

var rank = map[setup.Scope]int{setup.UserScope: 0, setup.ProjectScope: 1, setup.LocalScope: 2}

// LayersOf picks the files at the named paths, and for each other scope but the profiles' the setup's topmost file.
// A named profile or snippet wins over the files before it.
func LayersOf(files []Settings, named []string) Layers {
	var layers Layers
	for _, path := range named {
		if i := slices.IndexFunc(files, func(file Settings) bool { return sameFile(file.Path, path) }); i >= 0 {
			layers = append(layers, Layer{files[i], true})
		}
	}
	depth := func(file Settings) int { return strings.Count(file.Name, "/") }
	byDepth := func(a, b Settings) int { return cmp.Compare(depth(a), depth(b)) }
	for _, file := range slices.SortedStableFunc(slices.Values(files), byDepth) {
		isTaken := slices.ContainsFunc(layers, func(layer Layer) bool { return layer.Scope == file.Scope })
		if file.Scope != setup.ProfileScope && !isTaken {
			layers = slices.Insert(layers, 0, Layer{Settings: file})
		}
	}
	height, highest := map[string]int{}, 0
	for _, layer := range layers {
		own, isScoped := rank[layer.Scope]
		if !isScoped {
			own = highest
		} else if layer.Named {
			highest = max(highest, own)
		}
		height[layer.Path] = own
	}
	slices.SortStableFunc(layers, func(a, b Layer) int { return cmp.Compare(height[a.Path], height[b.Path]) })
	return layers
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Loaded leaves out the files that the build drops.
func (l Layers) Loaded() Layers {
	return slices.DeleteFunc(slices.Clone(l), func(layer Layer) bool { return layer.Dropped != nil })
}

// Find returns the winning value at a path of keys, and the file that has it.
func (l Layers) Find(path ...string) (jsontree.Node, Layer) {
	for _, layer := range slices.Backward(l) {
		if value := layer.Original.Root.Get(path...); value.Exists() {
			return value, layer
		}
	}
	return jsontree.Node{}, Layer{}
}

// Err returns why a layer was not tried, if one was not.
func (l Layers) Err() error {
	for _, layer := range l {
		if layer.Err != nil {
			return layer.Err
		}
	}
	return nil
}

// ModelSettings returns the inert settings for each scope. Files stay apart where they can, as the build
// lets a higher file's effortLevel beat a lower one's modelSettings.
func (l Layers) ModelSettings() map[setup.Scope]jsontree.Node {
	byScope := map[setup.Scope]jsontree.Node{}
	for i, layer := range l {
		copied, scope := inert.ModelSettings(layer.Original.Root), layer.Scope
		isOutranked := slices.ContainsFunc(l[i+1:], func(later Layer) bool { return later.Scope != setup.ProfileScope })
		if scope == setup.ProfileScope && (len(byScope) == 0 || isOutranked) {
			scope = setup.UserScope
		}
		if len(copied.Children) > 0 {
			byScope[scope] = merged(byScope[scope], copied)
		}
	}
	return byScope
}

func merged(lower, higher jsontree.Node) jsontree.Node {
	if lower.Kind != jsontree.Object || higher.Kind != jsontree.Object {
		return higher
	}
	for _, member := range higher.Children {
		lower = lower.With(merged(lower.Get(member.Key), member))
	}
	return lower
}

func (l Layers) experiment() probe.Experiment {
	e, byScope := newExperiment(), l.ModelSettings()
	for _, scope := range slices.Sorted(maps.Keys(byScope)) {
		place(&e, scope, byScope[scope].JSON())
	}
	return e
}

// TryModel returns what a session on a model sends under the layers' model settings.
func TryModel(ctx context.Context, prober *probe.Prober, layers Layers, model string) (snapshot.Alias, error) {
	e := layers.experiment()
	e.Prompt, e.Args, e.Debug = "hello", append(e.Args, "--model", model), false
	seen, err := prober.Cached(ctx, e)
	return snapshot.Alias{Model: seen.Model, Effort: seen.Effort}, err
}
