package markdown

import "sync"

// The claims and the docs step read the same reference pages. Parsing those twice would add about a
// quarter of a parse of all docs to BenchmarkOfflineRun, whose whole budget is two.
const (
	minSharedSize = 48 << 10
	maxShared     = 40
)

var shared = struct {
	sync.Mutex
	parses map[string]func() ([]Block, error)
}{parses: map[string]func() ([]Block, error){}}

// Parse returns a page's blocks in order. They may be shared, and must not be changed.
// It fails only past the limits on nesting and markup.
func Parse(page string) ([]Block, error) {
	if len(page) < minSharedSize {
		return parse(page)
	}
	shared.Lock()
	parsed, isKnown := shared.parses[page]
	if !isKnown {
		if len(shared.parses) == maxShared {
			clear(shared.parses)
		}
		parsed = sync.OnceValues(func() ([]Block, error) { return parse(page) })
		shared.parses[page] = parsed
	}
	shared.Unlock()
	return parsed()
}
