// Package logfile puts a round's entry into the user's changelog.
package logfile

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
)

var (
	entryHeading = lazy.Regexp(`^## +(?:\[?v?\d+\.\d+|Unknown version|.*(?:` + release.Pattern + `|\d{4}-\d\d-\d\d))`)
	// seal ends an entry of ours, with its key and a hash that shows whether a person has edited it.
	seal = lazy.Regexp(`^<!-- reverify ([^\s@+]*)\.\.([^\s@+]*)(\+partial)?(?:@(\S+))? (\w+) -->`)
)

// Key says what an entry compared.
type Key struct {
	From, To string
	// Partial is set when the run left out some steps.
	Partial bool
	// Config is empty for the default one. Configs that share a log leave each other's entries alone.
	Config string
}

func (k Key) String() string {
	text := k.From + ".." + k.To
	if k.Partial {
		text += "+partial"
	}
	if k.Config != "" {
		text += "@" + url.QueryEscape(k.Config)
	}
	return text
}

// Entry is a text for the log, with LF line ends.
type Entry struct {
	Key
	Text string
	// Quiet is set when the run found nothing on a build that was already accepted.
	Quiet bool
	// OnlyReplace is set for an entry that nobody asked for, which only keeps an older one true.
	OnlyReplace bool
}

// outdates reports whether e tells all that an older entry did: of the same round, perhaps after a second upgrade.
func (e Entry) outdates(old Key) bool {
	if e.From != old.From || e.Partial && !old.Partial {
		return false
	}
	wasUpgrade := old.From != "" && (old.Partial || release.Compare(old.From, old.To) < 0)
	return e.To == old.To || wasUpgrade && release.Compare(old.To, e.To) < 0
}

// addsNothingTo reports whether e would only stand as a thinner copy above an older entry.
func (e Entry) addsNothingTo(old Key) bool {
	return !old.Partial && (e.Partial || e.Quiet) && e.To == old.To
}

// Insert returns log with entry in place of an unedited one of ours that it outdates, or else above the newest.
// It leaves out an entry that adds nothing. lineEnds converts to the log's line ends.
func Insert(log string, entry Entry, lineEnds func(string) string) (updated string, written bool) {
	text := strings.TrimRight(entry.Text, "\n") + "\n\n"
	sealed := lineEnds(fmt.Sprintf("%s<!-- reverify %s %s -->", text, entry.Key, hash(text)))
	newest, ours := scan(log)
	for _, old := range ours {
		switch {
		case old.Config != entry.Config:
		case old.unedited && entry.outdates(old.Key):
			return log[:old.start] + sealed + log[old.end:], true
		case entry.addsNothingTo(old.Key):
			return log, false
		}
	}
	if entry.OnlyReplace {
		return log, false
	}
	if newest >= 0 {
		return log[:newest] + sealed + lineEnds("\n\n") + log[newest:], true
	}
	if log == "" {
		log = lineEnds("# Changelog\n")
	}
	for !strings.HasSuffix(strings.ReplaceAll(log, "\r", ""), "\n\n") {
		log += lineEnds("\n")
	}
	return log + sealed + lineEnds("\n"), true
}

// sealedEntry is an entry of ours in the log.
type sealedEntry struct {
	Key
	start, end int
	unedited   bool
}

// scan returns where the newest entry starts, or -1, and our own entries.
func scan(log string) (newest int, ours []sealedEntry) {
	newest, start, offset, fenced := -1, 0, 0, false
	for line := range strings.Lines(log) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			fenced = !fenced
		}
		if !fenced && entryHeading().MatchString(line) {
			start = offset
			if newest < 0 {
				newest = offset
			}
		}
		if mark := seal().FindStringSubmatch(line); mark != nil {
			config, _ := url.QueryUnescape(mark[4]) // one that we did not write matches no config
			end := offset + len(mark[0])
			unedited := mark[5] == hash(log[start:offset]) && endsEntry(log[end:])
			ours = append(ours, sealedEntry{Key{mark[1], mark[2], mark[3] != "", config}, start, end, unedited})
		}
		offset += len(line)
	}
	return newest, ours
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
