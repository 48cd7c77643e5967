package baseline

import (
	"maps"
	"path/filepath"
	"strings"
)

// Rehearsal is what the build was seen to do with the lines of the setup: by file, as a place names it, then by the
// check that saw it, then by that check's key. A key holds no line number and no secret, and a verdict is a few words.
type Rehearsal map[string]map[string]map[string]string

// Saw notes that a check saw a whole file, so that accepting drops the verdicts which it no longer has there.
func (r *Rehearsal) Saw(check, file string) {
	if *r == nil {
		*r = Rehearsal{}
	}
	if (*r)[file] == nil {
		(*r)[file] = map[string]map[string]string{}
	}
	if (*r)[file][check] == nil {
		(*r)[file][check] = map[string]string{}
	}
}

// Record keeps one verdict, and implies Saw. For a line that it could not see, a check records the accepted verdict.
func (r *Rehearsal) Record(check, file, key, verdict string) {
	r.Saw(check, file)
	(*r)[file][check][key] = verdict
}

// Add takes in all that other has recorded.
func (r *Rehearsal) Add(other Rehearsal) {
	for file, checks := range other {
		for check, verdicts := range checks {
			r.Saw(check, file)
			maps.Copy((*r)[file][check], verdicts)
		}
	}
}

// Verdict is empty for a line that was not seen.
func (r Rehearsal) Verdict(check, file, key string) string { return r[file][check][key] }

func (r Rehearsal) with(run Rehearsal) Rehearsal {
	var all Rehearsal
	for _, from := range []Rehearsal{r, run} {
		for file, checks := range from {
			for check, verdicts := range checks {
				for key, verdict := range verdicts {
					if run[file][check] == nil || run.Verdict(check, file, key) != "" || IsPerMachine(file) {
						all.Record(check, file, key, verdict)
					}
				}
			}
		}
	}
	return all
}

// IsPerMachine reports whether the name stands for another file on each machine that shares the baseline.
// Nothing is dropped for such a file, as it may still hold on another machine.
func IsPerMachine(file string) bool {
	return !filepath.IsLocal(file) || strings.HasPrefix(file, "~") || strings.Contains(filepath.Base(file), ".local.")
}
