package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/net/html/charset"

	"reverify/internal/base/textfile"
)

const (
	defaultTimeout = 20 * time.Second
	maxRetries     = 3
	maxRetryWait   = 4 * time.Second
	// maxOutages stops 200 pages from each waiting out a host that is down.
	maxOutages = 8
)

var errStalled = errors.New("the download stalled")

func (c *Client) download(ctx context.Context, address string) (Document, error) {
	doc := Document{Source: address}
	timeout := cmp.Or(c.Timeout, defaultTimeout)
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
	// A second try gets all the time that is left, in case the host is only slow.
	status, err := c.attempt(request, timeout/4, &doc)
	if errors.Is(err, errStalled) {
		status, err = c.attempt(request, timeout, &doc)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the caller names the address
	}
	_, isUnreachable := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		outages.Add(1)
		return doc, fmt.Errorf("no answer within %s (%s)", timeout, proxyAdvice(request.Request))
	case isUnreachable:
		outages.Add(1)
		return doc, fmt.Errorf("%w (%s)", err, proxyAdvice(request.Request))
	case status == 0 || status == http.StatusTooManyRequests || status >= 500:
		outages.Add(1)
	default:
		outages.Store(0)
	}
	return doc, err
}

// attempt fills doc, and gives up once nothing has arrived for as long as patience. The status is 0 without an answer.
func (c *Client) attempt(request *retryablehttp.Request, patience time.Duration, doc *Document) (int, error) {
	ctx, giveUp := context.WithCancelCause(request.Context())
	defer giveUp(nil)
	silence := time.AfterFunc(patience, func() { giveUp(errStalled) })
	defer silence.Stop()
	heard := func() { silence.Reset(patience) }
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotFirstResponseByte: heard})
	status := 0
	response, err := c.retrying().Do(request.WithContext(ctx))
	if err == nil {
		defer response.Body.Close()
		if final := response.Request.URL; final.Host != request.URL.Host {
			doc.RedirectedTo = final.Redacted()
		}
		status = response.StatusCode
		doc.Text, err = readBody(response, watchedReader{response.Body, heard})
	}
	if err != nil {
		return status, cmp.Or(context.Cause(ctx), err)
	}
	return status, nil
}

// watchedReader tells of each read.
type watchedReader struct {
	io.Reader
	onRead func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	defer r.onRead()
	return r.Reader.Read(p)
}

// proxyAdvice names the variable and not its value, which can hold a password.
func proxyAdvice(request *http.Request) string {
	if proxy, _ := http.ProxyFromEnvironment(request); proxy != nil {
		return "check the proxy in " + strings.ToUpper(request.URL.Scheme) + "_PROXY"
	}
	return "behind a proxy, set HTTPS_PROXY"
}

func readBody(response *http.Response, body io.Reader) (string, error) {
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		return "", ErrNotFound
	default:
		return "", fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	data, err := textfile.ReadAll(body, response.ContentLength)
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
