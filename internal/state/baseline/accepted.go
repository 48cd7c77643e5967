package baseline

import (
	"maps"
	"slices"
	"strings"

	"reverify/internal/state/checksum"
	"reverify/reports"
)

// Accepted is what the user chose to keep as it is: by file, then by the id of the result.
// A finding about a change needs nothing here, as it ends when the rest of the baseline moves.
type Accepted map[string]map[string]Kept

// anyFile holds the results that have no place, and the ids that formats 1 and 2 stored with no file.
const anyFile = "*"

// Kept is one cause in one file.
type Kept struct {
	// Lines has the checksums of the lines that it was raised for.
	Lines []uint32 `json:"lines,omitempty"`
	// Why is the user's reason for keeping a fail, and Evidence the checksum of what showed it.
	Why      string `json:"why,omitempty"`
	Evidence uint32 `json:"evidence,omitempty"`
}

// Close skips the results that the user has accepted or waived, and returns what accepting the run would keep.
func (a Accepted) Close(results []reports.Result, files *checksum.Files) Accepted {
	next := a.stillInFiles(files)
	for i, r := range results {
		switch {
		case r.Status == reports.Fail:
			results[i] = a.waived(r, files)
		case r.Standing && (r.Status == reports.Review || r.Noted):
			results[i] = a.closed(r)
			if r.Status == reports.Review {
				delete(next[anyFile], r.ID)
			}
			for file, kept := range keptIn(r, files) {
				next.set(file, r.ID, kept)
			}
		case r.Status == reports.Pass:
			delete(next[anyFile], r.ID)
		}
	}
	maps.DeleteFunc(next, func(_ string, ids map[string]Kept) bool { return len(ids) == 0 })
	return next
}

// stillInFiles drops only what the user has edited away. That a run does not raise a cause proves nothing: it may
// lack the probe, the docs or the system on which the cause shows.
func (a Accepted) stillInFiles(files *checksum.Files) Accepted {
	left := Accepted{}
	for name, ids := range a {
		file := files.File(name)
		for id, kept := range ids {
			isThere := slices.ContainsFunc(kept.Lines, func(line uint32) bool { return file.Copies[line] > 0 })
			if isThere || kept.Lines == nil || file.Sum == 0 || IsPerMachine(name) {
				left.set(name, id, kept)
			}
		}
	}
	return left
}

func (a Accepted) set(file, id string, kept Kept) {
	if a[file] == nil {
		a[file] = map[string]Kept{}
	}
	a[file][id] = kept
}

func (a Accepted) has(file, id string) bool {
	kept, found := a[file][id]
	return found && kept.Why == ""
}

// closed leaves a review with only the files in which it was not accepted.
func (a Accepted) closed(r reports.Result) reports.Result {
	open := slices.DeleteFunc(slices.Clone(r.Places), func(place reports.Place) bool { return a.has(place.File, r.ID) })
	switch {
	case !a.has(anyFile, r.ID) && (len(open) > 0 || len(r.Places) == 0):
		r.Places, r.UntilAccepted = open, r.Status == reports.Review
	case r.Status == reports.Review:
		r = skipped(r)
		r.Accepted = true
	default:
		r.Noted = false
	}
	return r
}

func (a Accepted) waived(r reports.Result, files *checksum.Files) reports.Result {
	var why string
	for file, now := range keptIn(r, files) {
		kept := a[file][r.ID]
		isNew := func(line uint32) bool { return !slices.Contains(kept.Lines, line) }
		if kept.Why == "" || kept.Evidence != evidenceOf(r) || slices.ContainsFunc(now.Lines, isNew) {
			return r
		}
		why = max(why, kept.Why)
	}
	r = skipped(r)
	r.Waived = why
	return r
}

// Waive keeps a fail until one of its lines or its evidence changes, and returns it as later runs will.
func (a Accepted) Waive(r reports.Result, why string, files *checksum.Files) reports.Result {
	for file, kept := range keptIn(r, files) {
		a.set(file, r.ID, Kept{Lines: kept.Lines, Why: why, Evidence: evidenceOf(r)})
	}
	return a.waived(r, files)
}

func skipped(r reports.Result) reports.Result {
	r.Status, r.Noted, r.UntilAccepted, r.Next, r.Fix = reports.Skipped, false, false, "", nil
	return r
}

func keptIn(r reports.Result, files *checksum.Files) map[string]Kept {
	if len(r.Places) == 0 {
		return map[string]Kept{anyFile: {}}
	}
	all := map[string]Kept{}
	for _, place := range r.Places {
		kept := all[place.File]
		if line := files.File(place.File).Line(place.Line); line != 0 {
			kept.Lines = append(kept.Lines, line)
		}
		all[place.File] = kept
	}
	return all
}

// evidenceOf leaves out where each quotation stands, which moves while it says the same.
func evidenceOf(r reports.Result) uint32 {
	said := []string{r.Step, r.Want.String(), r.Got.String(), r.Old, r.New}
	for _, evidence := range r.Evidence {
		said = append(said, evidence.Text)
	}
	return checksum.Of(strings.Join(said, "\n"))
}
