// Package release handles Claude Code version numbers such as 2.1.358.
package release

import (
	"strconv"
	"strings"

	"golang.org/x/mod/semver"
)

// Pattern matches a three-part version in a regular expression.
const Pattern = `\d+\.\d+\.\d+`

// Valid reports whether version has two or three numeric parts.
func Valid(version string) bool {
	return strings.Contains(version, ".") && !strings.ContainsAny(version, "-+") && semver.IsValid("v"+version)
}

// IsChannel reports whether name stands for whichever release a channel has now.
func IsChannel(name string) bool { return name == "latest" || name == "stable" }

// Compare orders two versions by number. An invalid version sorts first.
func Compare(a, b string) int { return semver.Compare("v"+a, "v"+b) }

// Before reports whether a is older than b. It is false if either is not known, and so is empty.
func Before(a, b string) bool { return a != "" && b != "" && Compare(a, b) < 0 }

// Next returns the lowest version above a valid one.
func Next(version string) string {
	full := strings.TrimPrefix(semver.Canonical("v"+version), "v")
	dot := strings.LastIndexByte(full, '.')
	patch, _ := strconv.Atoi(full[dot+1:])
	return full[:dot+1] + strconv.Itoa(patch+1)
}
