package claims

import "reverify/internal/base/yamlfile"

// kind is all that the package knows of one kind of claim.
type kind struct {
	// required and optional are its keys, besides those that every claim takes.
	required, optional []string
	// validate, if set, checks what the keys alone do not.
	validate func(Claim, yamlfile.Position) error
	// byDocs judges a claim once the docs are known to be there and new enough.
	byDocs func(*Checker, Claim) verdict
	// byBuild judges it by the build: alone if the kind has no byDocs, and else where the docs lag.
	// It returns the zero verdict if the build has nothing to say.
	byBuild func(*Checker, Claim) verdict
}

var kinds = map[string]kind{
	"name":     nameKind,
	"version":  versionKind,
	"default":  defaultKind,
	"values":   valuesKind,
	"order":    orderKind,
	"figure":   figureKind,
	"cell":     cellKind,
	"quote":    quoteKind,
	"observed": observedKind,
}
