// Package fetch gets docs pages, the changelog, articles and builds, and says where each came from.
package fetch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/net/html/charset"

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

const (
	defaultTimeout = 20 * time.Second
	maxRetries     = 3
	maxRetryWait   = 4 * time.Second
	// maxOutages stops 200 pages from each waiting out a host that is down.
	maxOutages = 8
)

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
		if doc.Text, err = textfile.Read(source); errors.Is(err, fs.ErrNotExist) {
			return doc, ErrNotFound
		} else if err != nil {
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
		if doc.Text = string(cached); doc.Text == "" {
			return doc, ErrNotFound
		}
		return doc, nil
	}
	if doc, err = c.download(ctx, source); err == nil {
		err = check(doc.Text, string(cached))
	}
	// An empty file records "not found", unless that would lose a copy.
	keep := err == nil && doc.Text != string(cached) || errors.Is(err, ErrNotFound) && cacheErr != nil
	if keep && c.CacheDir != "" {
		_ = textfile.Write(cacheFile, []byte(doc.Text)) // without the copy, only --offline is poorer
	}
	return doc, err
}

func (c *Client) download(ctx context.Context, address string) (Document, error) {
	doc := Document{Source: address}
	timeout := c.Timeout
	if timeout == 0 {
		timeout = defaultTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return doc, err
	}
	request.Header.Set("User-Agent", "reverify (checks a Claude Code setup against its docs)")
	counter, _ := c.outages.LoadOrStore(request.URL.Host, new(atomic.Int32))
	outages := counter.(*atomic.Int32)
	if outages.Load() >= maxOutages {
		return doc, fmt.Errorf("%s keeps failing", request.URL.Host)
	}
	response, err := c.retrying().Do(request)
	if err == nil {
		defer response.Body.Close()
		if final := response.Request.URL; final.Host != request.URL.Host {
			doc.RedirectedTo = final.Redacted()
		}
		doc.Text, err = readBody(response)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		outages.Add(1)
		return doc, fmt.Errorf("no answer within %s", timeout)
	case response == nil || response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= 500:
		outages.Add(1)
	default:
		outages.Store(0)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the caller names the address
	}
	return doc, err
}

func readBody(response *http.Response) (string, error) {
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		return "", ErrNotFound
	default:
		return "", fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	data, err := textfile.ReadAll(response.Body, response.ContentLength)
	if err != nil {
		return "", err
	}
	contentType := response.Header.Get("Content-Type")
	if !strings.Contains(contentType, "charset") {
		contentType = "text/plain; charset=utf-8"
	}
	encoding, _, _ := charset.DetermineEncoding(data, contentType)
	text, err := encoding.NewDecoder().String(string(data))
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"), err
}

func (c *Client) retrying() *retryablehttp.Client {
	c.setUp.Do(func() {
		c.http = retryablehttp.NewClient()
		c.http.Logger = nil
		c.http.RetryMax, c.http.RetryWaitMin = maxRetries, 200*time.Millisecond
		c.http.ErrorHandler = retryablehttp.PassthroughErrorHandler
		c.http.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
			return min(retryablehttp.DefaultBackoff(least, most, attempt, response), maxRetryWait)
		}
	})
	return c.http
}
