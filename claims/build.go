package claims

import (
	"slices"
	"strings"

	"reverify/internal/base/release"
	"reverify/internal/docs/english"
	"reverify/reports"
)

// Declaration is what a build says of one of its names.
type Declaration struct {
	// Source is where the build lists it, such as "settings schema".
	Source      string
	Description string
	// Values has the allowed ones, if the build lists any. Exhaustive says that it takes no others.
	Values     []string
	Exhaustive bool
}

// declaration returns what the build says of the claim's name. An everyday word is a key only on a page of settings.
func (k *Checker) declaration(c Claim) (Declaration, bool) {
	d, declared := k.Declared[c.Name]
	return d, declared && (!english.IsEveryday(c.Name) || k.citesSettings(c))
}

func (k *Checker) citesSettings(c Claim) bool {
	return c.Page == "" || strings.HasPrefix(k.Docs.Slug(c.Page), "settings")
}

func (k *Checker) buildEvidence(text string) []reports.Evidence {
	return []reports.Evidence{{Source: "build " + k.Build, Text: text}}
}

// reconcile lets the build settle what the docs do not have yet, and shows both where they disagree.
func (k *Checker) reconcile(docs, build verdict) verdict {
	switch {
	case build.status == "" || release.Before(k.Build, k.DocsVersion):
		return docs
	case docs.isSilent:
		build.message += "; the docs do not have this yet"
		return build
	case docs.status == build.status || docs.status == reports.Unknown:
		return docs
	}
	// A retired name can stay in the build's lists, so there the docs know more, however old they are.
	if build.status == reports.Fail || release.Before(k.DocsVersion, k.Build) && !docs.doubtsName {
		build.message += "; the docs disagree: " + docs.message
		build.evidence = slices.Concat(build.evidence, docs.evidence)
		return build
	}
	docs.message += "; " + build.message
	docs.evidence = slices.Concat(docs.evidence, build.evidence)
	if !docs.doubtsName {
		docs.status, docs.next = reports.Review, "the build agrees with the article; see whether the docs mean something else"
	}
	return docs
}

// besideIn returns the index of the claim that this one is compared with, or -1.
func (c Claim) besideIn(claims []Claim) int {
	return slices.IndexFunc(claims, func(other Claim) bool { return c.Beside != "" && other.ID == c.Beside })
}

// showBothSides adds each side's evidence to the other where an observed claim and the one beside it disagree.
func showBothSides(claims []Claim, outcomes []Outcome) {
	for i, c := range claims {
		j := c.besideIn(claims)
		if j < 0 {
			continue
		}
		build, docs := &outcomes[i].Result, &outcomes[j].Result
		if docs.Subject == "" {
			docs.Subject = build.Subject
		}
		if build.Status == docs.Status || !isDecided(build.Status) || !isDecided(docs.Status) {
			continue
		}
		ofBuild, ofDocs := build.Message, docs.Message
		build.Message, docs.Message = ofBuild+"; the docs disagree: "+ofDocs, ofDocs+"; the build disagrees: "+ofBuild
		both := slices.Concat(build.Evidence, docs.Evidence)
		build.Evidence, docs.Evidence = both, both
		if build.Status == reports.Pass {
			docs.Next = "the build does what the article says, so keep the article; give this claim a since, or remove it"
		}
	}
}

func isDecided(status reports.Status) bool { return status == reports.Pass || status == reports.Fail }
