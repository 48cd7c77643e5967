// Package fetch gets docs pages, the changelog, articles and builds, and says where each came from.
package fetch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"reverify/internal/base/textfile"
)

// ErrNotFound means that the source answered that there is no such document.
var ErrNotFound = errors.New("not found")

// Document is a fetched text, with LF line ends.
type Document struct {
	// Source is the address or path that was asked for.
	Source string
	// RedirectedTo is the final address, if that is on another host.
	RedirectedTo string
	Text         string
}

// Client fetches from the web or from disk. It is safe for concurrent use.
type Client struct {
	// CacheDir keeps the last good copy of every download. Without it nothing is kept.
	CacheDir string
	// Offline reads web addresses from the cache alone.
	Offline bool
	// Timeout bounds one document, retries included. Zero means 20 seconds.
	Timeout time.Duration
	// Progress, if set, is told of each page of a batch, one call at a time.
	Progress func(done, total int)

	setUp sync.Once
	http  *retryablehttp.Client
	// outages counts, by host, the downloads in a row that got no usable answer.
	outages sync.Map
}

// IsURL tells a web address from a path.
func IsURL(source string) bool {
	return strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://")
}

// vet accepts or rejects a body. cached is the last good copy, or empty.
type vet func(body, cached string) error

// get caches a body only once it is vetted, so a bad answer never replaces a good copy.
func (c *Client) get(ctx context.Context, source string, check vet) (Document, error) {
	doc := Document{Source: source}
	var err error
	if !IsURL(source) {
		doc.Text, err = textfile.Read(source)
		if errors.Is(err, fs.ErrNotExist) {
			return doc, ErrNotFound
		}
		if err != nil {
			return doc, err
		}
		return doc, check(doc.Text, "")
	}
	sum := sha256.Sum256([]byte(source))
	cacheFile := filepath.Join(c.CacheDir, "downloads", hex.EncodeToString(sum[:16]))
	cached, cacheErr := []byte(nil), fs.ErrNotExist
	if c.CacheDir != "" {
		cached, cacheErr = os.ReadFile(cacheFile)
	}
	if c.Offline {
		if cacheErr != nil {
			return doc, errors.New("not in the cache; run once without --offline")
		}
		doc.Text = string(cached)
		if doc.Text == "" {
			return doc, ErrNotFound
		}
		return doc, nil
	}
	doc, err = c.download(ctx, source)
	if err == nil {
		err = check(doc.Text, string(cached))
	}
	if errors.Is(err, ErrNotFound) {
		doc.Text = "" // an empty file records "not found", unless that would lose a copy
	}
	keep := err == nil && doc.Text != string(cached) || errors.Is(err, ErrNotFound) && cacheErr != nil
	if keep && c.CacheDir != "" {
		_ = textfile.Write(cacheFile, []byte(doc.Text)) // without the copy, only --offline is poorer
	}
	return doc, err
}
