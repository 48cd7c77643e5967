package guards

import (
	"slices"

	"reverify/internal/docs"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// DoubtAbout returns Fail for a tool that the build surely lacks, Review for one that nothing lists, and else nothing.
// It asks the docs as well as the build, which offers some tools only in a terminal or on another system.
// inFile says which names are strings of the build, and is empty for an old one.
func DoubtAbout(tool string, build snapshot.Snapshot, index docs.Index, inFile map[string]bool) reports.Status {
	entry, isDocumented := index.Entry(tool, docs.Tool)
	_, isRetired := entry.Retired()
	switch {
	case slices.Contains(build.ToolNames(), tool) || isDocumented && !isRetired:
	case inFile["Bash"] && !inFile[tool]:
		return reports.Fail
	case build.Saw(snapshot.ToolsPart) && index.Unread(docs.Tool) == nil:
		return reports.Review
	}
	return ""
}
