package claims

import (
	"slices"

	"reverify/internal/docs/docpage"
	"reverify/internal/docs/english"
	"reverify/reports"
)

// reading is what one passage says about a claim.
type reading struct {
	status  reports.Status
	message string
	got     reports.Value
	passage docpage.Sentence
	// weight orders the readings of a search: only the heaviest decide.
	weight weight
	// isProse is set when the passage was read as a sentence, and not as a field, a cell or a list.
	isProse bool
	// isSilentEntry marks the name's own entry, where that does not give what is claimed.
	isSilentEntry bool
	// doubtsName is set when the passage retires the name, or may do so.
	doubtsName bool
	page       *docpage.Page
}

type weight int

const (
	// inPassing does not settle a claim on its own page: a remark about the past, or a line of an example.
	inPassing weight = iota
	inProse
	inEntry
)

func heaviest(found []reading) []reading {
	top := inPassing
	for _, r := range found {
		top = max(top, r.weight)
	}
	return slices.DeleteFunc(found, func(r reading) bool { return r.weight < top })
}

func isFail(r reading) bool { return r.status == reports.Fail }

func (r reading) evidence() reports.Evidence {
	return reports.Evidence{Source: r.page.Slug, Line: r.passage.Line, Text: r.passage.Text, URL: r.page.URL}
}

// verdict is what a source as a whole says about a claim.
type verdict struct {
	status   reports.Status
	message  string
	got      reports.Value
	evidence []reports.Evidence
	// passage is the deciding text, to compare with the baseline's.
	passage string
	// next replaces the usual advice.
	next, group, movedTo string
	// isSilent says that the docs do not have the thing, or not yet.
	isSilent bool
	// isProse and doubtsName are those of the deciding reading.
	isProse, doubtsName bool
	onlyNames           english.Subject
	needsAllPages       bool
}

func unknown(group, message, next string) verdict {
	return verdict{status: reports.Unknown, group: group, message: message, next: next}
}

func skipped(why string) verdict { return verdict{status: reports.Skipped, message: why} }

const maxEvidence = 4

// combine gives review when the deciding passages disagree.
func combine(found []reading) verdict {
	first := found[0]
	v := verdict{
		status: first.status, message: first.message, got: first.got, evidence: []reports.Evidence{first.evidence()},
		passage: first.passage.Text, isProse: first.isProse, isSilent: first.isSilentEntry, doubtsName: first.doubtsName,
	}
	for _, r := range found[1:] {
		if r.status == first.status {
			continue
		}
		v.status, v.doubtsName = reports.Review, v.doubtsName || r.doubtsName
		if len(v.evidence) < maxEvidence && !slices.Contains(v.evidence, r.evidence()) {
			v.evidence = append(v.evidence, r.evidence())
		}
		if r.status == reports.Pass || first.status == reports.Pass {
			v.message, v.got = "the docs have passages that disagree", reports.Value{}
			v.next = "read them; if one is about something else, narrow the claim with page or section"
		}
	}
	return v
}
