// Package stepname spells the steps' names, which are part of --only and of the JSON.
package stepname

// The table in internal/pipeline says what each step does, and in which order they are reported.
const (
	Changelog = "changelog"
	Docs      = "docs"
	Extract   = "extract"
	Compare   = "compare"
	Claims    = "claims"
	Hooks     = "hooks"
	Probe     = "probe"
	Setup     = "setup"
	Versions  = "versions"
)
