package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"reverify/claims"
	"reverify/internal/check/passages"
	"reverify/internal/config"
	"reverify/internal/snapshot"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

type judgedClaims struct {
	docs     gatheredDocs
	outcomes []claims.Outcome
}

// judgeClaims judges by the cited pages, and fetches the rest only for the claims that those do not settle.
func (in *inputs) judgeClaims() judgedClaims {
	all := in.registry.Claims
	has := func(test func(claims.Claim) bool) bool { return slices.ContainsFunc(all, test) }
	var j judgedClaims
	if in.selected(stepname.Docs) || has(func(c claims.Claim) bool { return c.Kind != "observed" }) {
		j.docs = in.docs()
	}
	checker := &claims.Checker{
		Docs: j.docs.pages, DocsErr: j.docs.err, DocsVersion: j.docs.version,
		Build: in.version(), Articles: in.articles(), Registry: in.Config.Claims,
	}
	if has(func(c claims.Claim) bool { return c.Kind == "version" }) {
		checker.Changelog = in.logForClaims(j.docs)
	}
	if has(func(c claims.Claim) bool { return c.Kind == "observed" || c.Kind == "name" || c.Kind == "values" }) {
		seen := in.probed()
		checker.Facts, checker.FactsErr, checker.Declared = seen.facts, seen.err, declared(seen.Snapshot)
		checker.Unobserved = func(fact string) string { return seen.Unobserved[snapshot.PartOf(fact)] }
	}
	j.outcomes = checker.Check(all)
	if !slices.ContainsFunc(j.outcomes, func(o claims.Outcome) bool { return o.NeedsAllPages }) {
		return j
	}
	j.docs.complete(in.ctx)
	paired := map[string]bool{} // a claim and the one beside it are judged together
	for _, c := range all {
		if c.Beside != "" {
			paired[c.ID], paired[c.Beside] = true, true
		}
	}
	var again []claims.Claim
	var positions []int
	for i, c := range all {
		if j.outcomes[i].NeedsAllPages || paired[c.ID] {
			again, positions = append(again, c), append(positions, i)
		}
	}
	for i, outcome := range checker.Check(again) {
		j.outcomes[positions[i]] = outcome
	}
	return j
}

// declared lists the build's names as claims spell them. A nested key also goes by its last part, if that is unique.
func declared(s snapshot.Snapshot) map[string]claims.Declaration {
	all := map[string]claims.Declaration{}
	byLastPart := map[string][]claims.Declaration{}
	for name, key := range s.Keys {
		name = strings.ReplaceAll(name, "*.", "")
		all[name] = claims.Declaration{
			Source: "settings schema", Description: key.Description, Values: key.Values, Exhaustive: true,
		}
		last := name[strings.LastIndexByte(name, '.')+1:]
		byLastPart[last] = append(byLastPart[last], all[name])
	}
	for last, keys := range byLastPart {
		if len(keys) == 1 && last != strings.ToLower(last) {
			all[last] = keys[0]
		}
	}
	for name, flag := range s.Flags {
		all[name] = claims.Declaration{Source: "flags", Description: flag.Description, Values: flag.Values}
	}
	for name, command := range s.Commands {
		all["/"+name] = claims.Declaration{Source: "commands", Description: command.Description}
	}
	for name := range s.Tools {
		all[name] = claims.Declaration{Source: "tools"}
	}
	for _, name := range s.HookEvents {
		all[name] = claims.Declaration{Source: "hook events"}
	}
	return all
}

// logForClaims prefers the configured changelog; the docs' own copy serves when there is none or it fails.
func (in *inputs) logForClaims(d gatheredDocs) claims.Page {
	hasCopy := d.site != nil && d.ownLog.Err == nil
	if !hasCopy || in.Config.Changelog != "" && in.notes().err == nil {
		return claims.Page{Slug: "changelog", URL: in.notes().webAddress(), Text: in.notes().Text, Err: in.notes().err}
	}
	return claims.Page{Slug: "changelog", URL: redacted(d.ownLog.URL), Text: d.ownLog.Text}
}

func (in *inputs) fetchArticles() map[string]claims.Page {
	articles := map[string]claims.Page{}
	for _, c := range in.registry.Claims {
		for _, mention := range c.In {
			if _, fetched := articles[mention.Article]; !fetched {
				doc, err := in.Client.Article(in.ctx, in.Config.Path(mention.Article))
				articles[mention.Article] = claims.Page{Slug: mention.Article, Text: doc.Text, Err: err}
			}
		}
	}
	return articles
}

func claimsStep(in *inputs) outcome {
	forget := func(done *lastrun.Run) {
		done.Update.Passages = passages.WithRemoved(done.Update.Passages, in.accepted.Passages, in.registry.Claims)
	}
	if len(in.registry.Claims) == 0 {
		if in.Config.Claims == "" && len(in.accepted.Passages) == 0 {
			return skipped("claims", "no claims")
		}
		registry := cmp.Or(in.Config.Claims, config.DefaultClaims)
		return outcome{results: []reports.Result{passages.NoClaims(in.accepted.Passages, registry)}, record: forget}
	}
	var coverage []reports.Coverage
	for _, name := range slices.Sorted(maps.Keys(in.articles())) {
		if article := in.articles()[name]; article.Err == nil {
			coverage = append(coverage, in.registry.Coverage(article))
		}
	}
	judged := in.judged()
	var out outcome
	for i, o := range judged.outcomes {
		before, changed := passages.Before(in.accepted.Passages, in.registry.Claims[i], o)
		if changed && o.Status.IsFinding() {
			o.Old, o.New = before, o.Passage
		}
		out.results = append(out.results, o.Result)
	}
	out.record = func(done *lastrun.Run) {
		done.Report.DocsVersion, done.Report.Coverage = judged.docs.version, coverage
		forget(done)
	}
	return out
}

// withoutBuild returns a run of the claims step alone, which never looks for a binary.
func withoutBuild(ctx context.Context, options Options, registry claims.Registry) *inputs {
	options.Only = []string{"claims"}
	in := newInputs(ctx, options)
	in.registry = registry
	in.build = sync.OnceValue(func() checkedBuild { return checkedBuild{err: errors.New("no build was given")} })
	return in
}

// CheckClaims judges the config's registry by the docs alone.
func CheckClaims(ctx context.Context, options Options) (reports.Report, error) {
	registry, err := LoadRegistry(options.Config.Path(options.Config.Claims))
	if err != nil {
		return reports.Report{}, err
	}
	done := lastrun.Run{Report: reports.Report{Schema: reports.Schema, Date: options.Date}}
	claimsStep(withoutBuild(ctx, options, registry)).addTo(&done, "claims")
	return done.Report, ctx.Err()
}

// SuggestClaims drafts claims for articles, which are named as the registry would name them.
func SuggestClaims(ctx context.Context, options Options, registry claims.Registry, names []string,
) (claims.Draft, error) {
	in := withoutBuild(ctx, options, claims.Registry{})
	var articles []claims.Page
	for _, name := range names {
		doc, err := in.Client.Article(ctx, in.Config.Path(name))
		if err != nil {
			return claims.Draft{}, fmt.Errorf("the article %s: %w; check its path or address", name, err)
		}
		articles = append(articles, claims.Page{Slug: name, Text: doc.Text})
	}
	d := in.docs()
	if d.err != nil {
		return claims.Draft{}, fmt.Errorf("%w; pass the docs with --docs", d.err)
	}
	d.complete(ctx)
	return claims.Suggest(articles, registry, d.pages), ctx.Err()
}
