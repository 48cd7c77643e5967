package changelog

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Fingerprint is the same for an entry in every form of the changelog: only ASCII letters and digits count.
func (e Note) Fingerprint() string {
	letters := make([]byte, 0, len(e.Text))
	for _, c := range []byte(e.Text) {
		if lower := c | 0x20; lower >= 'a' && lower <= 'z' || c >= '0' && c <= '9' {
			letters = append(letters, lower)
		}
	}
	return shortHash(letters)
}

// Fingerprints returns the fingerprint of each entry.
func (r Release) Fingerprints() []string {
	fingerprints := make([]string, len(r.Entries))
	for i, entry := range r.Entries {
		fingerprints[i] = entry.Fingerprint()
	}
	return fingerprints
}

// Digest is one fingerprint for a set of them, in any order.
func Digest(fingerprints []string) string {
	return shortHash([]byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(fingerprints))), "")))
}

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:3])
}
