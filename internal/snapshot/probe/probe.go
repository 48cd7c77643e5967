// Package probe observes what a build holds and does with no settings, in three scripted sessions and its --help.
package probe

import "reverify/internal/session"

// Prober observes one build, in its runner's mode. It is safe for concurrent use.
type Prober struct{ Runner *session.Runner }

// New returns a prober that caches under cacheDir by the build's identity; an empty cacheDir turns that off.
func New(binary, identity, cacheDir string) *Prober {
	return &Prober{session.New(binary, identity, cacheDir)}
}
