package stale

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/docs/article"
	"reverify/internal/docs/english"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// otherProvider marks a sentence about where an alias lags, or a price is another.
var otherProvider = lazy.Regexp(`(?i)bedrock|vertex|foundry|third-party|gateway|provider|\bfast\b|batch|第三方`)

type models struct {
	build    snapshot.Snapshot
	families names.Families
	// pinned has the models that the setup asks for by their id.
	pinned map[names.Model]bool
}

func newModels(user setup.Setup, build snapshot.Snapshot) models {
	m := models{build: build, pinned: map[names.Model]bool{}}
	var ids []string
	for _, alias := range build.Aliases {
		ids = append(ids, alias.Model)
	}
	m.families = names.FamiliesOf(ids...)
	for _, use := range user.Uses {
		if model, isID := names.ParseModel(use.Name); isID && use.Binding {
			m.pinned[model.Model] = true
		}
	}
	return m
}

// statement is a remark with its place, and with what its alias is today.
type statement struct {
	article.Remark
	file     setup.File
	sentence article.Line
	alias    snapshot.Alias
	today    names.Mention
	// renamings put today's model wherever the sentence has this older one.
	renamings []reports.Edit
}

func (m models) staleIn(file setup.File, lines []article.Line) []reports.Result {
	var results []reports.Result
	lines = slices.DeleteFunc(slices.Clone(lines), func(line article.Line) bool {
		return !strings.Contains(line.Text, "/$") && !strings.Contains(line.Text, "/ $") && len(m.families.Models(line.Text)) == 0
	})
	newest := article.NewestModels(lines, m.families...)
	for _, line := range lines {
		for _, sentence := range line.Sentences() {
			remarks := sentence.Remarks(m.families)
			for _, remark := range remarks {
				s := statement{Remark: remark, file: file, sentence: sentence, alias: m.build.Aliases[remark.Family]}
				s.today, _ = names.ParseModel(s.alias.Model)
				namesBoth := s.isOld() && slices.ContainsFunc(remarks, func(r article.Remark) bool { return r.Model == s.today.Model })
				s.renamings = s.renaming(remarks)
				if s.today.Family == remark.Family && !namesBoth && !otherProvider().MatchString(sentence.Text) {
					results = append(results, m.judge(s, newest)...)
				}
			}
		}
	}
	return results
}

func (s statement) isOld() bool { return s.Version != "" && s.Compare(s.today.Model) < 0 }

func (m models) judge(s statement, newest article.Newest) []reports.Result {
	isMispriced := s.alias.Price != "" && len(s.Prices) > 0 &&
		!slices.ContainsFunc(s.Prices, func(p article.Stated) bool { return english.SameValue(p.Value, s.alias.Price) })
	isGivenAsToday := s.IsAlias || s.IsCurrent && !m.pinned[s.Model]
	// An older model's price is only stale where the file takes that model for the newest.
	standsForAlias := !s.isOld() && s.Compare(s.today.Model) <= 0 ||
		s.isOld() && (isGivenAsToday || s.Version == newest[s.Family] && !m.pinned[s.Model])
	switch {
	case isMispriced && standsForAlias:
		return []reports.Result{s.stalePrice()}
	case s.isOld() && isGivenAsToday:
		return []reports.Result{s.staleModel()}
	}
	return nil
}

func (s statement) staleModel() reports.Result {
	result := s.result("model", s.Spoken(), s.today.Spoken(), s.renamings...)
	result.Message = fmt.Sprintf("%s is given as the current model, but `%s` is %s", s.Spoken(), s.Family, s.today.Spoken())
	return result
}

func (s statement) stalePrice() reports.Result {
	stated := s.Prices[0]
	written := article.Reprice(s.sentence.Text[stated.Start:stated.End], s.alias.Price)
	edits := []reports.Edit{s.edit(stated.Start, stated.End, written)}
	result := s.result("price", stated.Value, s.alias.Price, append(edits, s.renamings...)...)
	result.Message = fmt.Sprintf("%s is given as the price of `%s`, which is %s at %s",
		stated.Value, s.Family, s.today.Spoken(), s.alias.Price)
	return result
}

func (s statement) renaming(remarks []article.Remark) (edits []reports.Edit) {
	for _, other := range remarks {
		switch {
		case other.Model != s.Model || !s.isOld():
		case strings.HasPrefix(s.sentence.Text[other.Start:], "claude-"):
			edits = append(edits, s.edit(other.Start, other.End, s.today.Name))
		default:
			edits = append(edits, s.edit(other.Start, other.End, s.today.Spoken()))
		}
	}
	return edits
}

// edit has no column where the sentence was read without an address or an escape that its line has.
func (s statement) edit(start, end int, text string) reports.Edit {
	edit := reports.Edit{File: s.file.Name, Line: s.sentence.Number, Old: s.sentence.Text[start:end], New: text}
	if at := strings.Index(s.file.Lines[edit.Line-1], s.sentence.Text[:end]); at >= 0 {
		edit.Column = at + start + 1
	}
	return edit
}

func (s statement) result(aspect, stated, today string, edits ...reports.Edit) reports.Result {
	return reports.Result{
		ID: fmt.Sprintf("stale-%s:%s:%s", aspect, s.Family, stated), Subject: s.Family,
		Want: reports.List([]string{stated}), Got: reports.List([]string{today}),
		Evidence: []reports.Evidence{{Source: "the build", Text: strings.TrimSpace(s.Family + ": " + s.alias.Model + " " + s.alias.Price)}},
		Places:   []reports.Place{{File: s.file.Name, Line: s.sentence.Number, Words: edits[0].Old}},
		Fix:      &reports.Fix{Summary: "write " + today, Edits: edits, Prose: true},
	}
}
