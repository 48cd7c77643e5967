// Package logfile puts a run's entry into the user's changelog.
package logfile

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"reverify/internal/base/lazy"
)

var (
	entryHeading = lazy.Regexp(`^## \[?v?\d+\.\d+`)
	// seal ends an entry of ours, with what it compared and a hash that shows whether a person has edited it.
	seal = lazy.Regexp(`^<!-- reverify (\S+) (\w+) -->`)
)

// Insert returns log with entry above the newest one, or in place of an unedited
// entry of ours with the same key. entry has LF line ends; lineEnds converts them.
func Insert(log, entry, key string, lineEnds func(string) string) string {
	entry = strings.TrimRight(entry, "\n") + "\n\n"
	sealed := lineEnds(fmt.Sprintf("%s<!-- reverify %s %s -->", entry, key, hash(entry)))
	newest, own := scan(log, key)
	switch {
	case own[1] > 0:
		return log[:own[0]] + sealed + log[own[1]:]
	case newest >= 0:
		return log[:newest] + sealed + lineEnds("\n\n") + log[newest:]
	case log == "":
		log = lineEnds("# Changelog\n")
	}
	for !strings.HasSuffix(strings.ReplaceAll(log, "\r", ""), "\n\n") {
		log += lineEnds("\n")
	}
	return log + sealed + lineEnds("\n")
}

// scan returns where the newest entry starts, or -1, and the range of our own entry.
func scan(log, key string) (newest int, own [2]int) {
	newest, start, offset, fenced := -1, 0, 0, false
	for line := range strings.Lines(log) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			fenced = !fenced
		}
		if !fenced && (entryHeading().MatchString(line) || strings.HasPrefix(line, "## Unknown version")) {
			if start = offset; newest < 0 {
				newest = offset
			}
		}
		if mark := seal().FindStringSubmatch(line); mark != nil && mark[1] == key && mark[2] == hash(log[start:offset]) && endsEntry(log[offset+len(mark[0]):]) {
			return newest, [2]int{start, offset + len(mark[0])}
		}
		offset += len(line)
	}
	return newest, own
}

// endsEntry is false when a person has added to the entry below its seal.
func endsEntry(rest string) bool {
	rest = strings.TrimSpace(rest)
	return rest == "" || strings.HasPrefix(rest, "## ") || strings.HasPrefix(rest, "# ")
}

// hash ignores line ends, which git may convert.
func hash(entry string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(entry, "\r\n", "\n")))
	return fmt.Sprintf("%x", sum[:4])
}
