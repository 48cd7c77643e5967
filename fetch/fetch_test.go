package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
)

const (
	index   = "# Docs\n\n- [Kettles](https://elsewhere.invalid/docs/en/kettles.md): Boiling\n- [Cups](https://elsewhere.invalid/docs/en/tea/cups.md)\n- [Out](https://elsewhere.invalid/docs/en/../../secret.md)\n- [French](https://elsewhere.invalid/docs/_llms/fr.txt)\n"
	kettles = "# Kettles\n\nFill it first.\n\nThen boil it.\n"
)

// site serves the index, and answers for every page with whatever page holds at the time.
func site(t *testing.T, page *http.HandlerFunc) (*Client, string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/llms.txt" {
			fmt.Fprint(w, index)
		} else {
			(*page)(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return &Client{CacheDir: t.TempDir()}, server.URL
}

func body(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
}

func getPage(t *testing.T, client *Client, base, slug string) Page {
	t.Helper()
	docs, err := client.Docs(t.Context(), base)
	testenv.Must(t, err)
	return docs.Pages(t.Context(), []string{slug})[0]
}

func TestTheIndexGivesSlugsAndNeverAddresses(t *testing.T) {
	page := body(kettles)
	client, base := site(t, &page)
	docs, err := client.Docs(t.Context(), base+"/")
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(docs.Index), "[{kettles Kettles} {tea/cups Cups}]")
	pages := docs.Pages(t.Context(), []string{"kettles", "../secret"})
	testenv.Equal(t, pages[0].Source, base+"/en/kettles.md")
	testenv.Fails(t, pages[1].Err, "not a page's slug")
}

func TestABadAnswerIsAnErrorAndKeepsTheCachedCopy(t *testing.T) {
	for want, bad := range map[string]http.HandlerFunc{
		"HTML":         body("<!DOCTYPE html><html><div id=app></div></html>"),
		"empty":        body("\n"),
		"cut short":    body(kettles[:len(kettles)-3]),
		"another page": body("# Cups\n\nWarm them.\n"),
		"no title":     body(`{"error": "busy"}`),
		"not found":    http.NotFound,
		"status 429": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "9999")
			fmt.Fprint(w, kettles)
		},
		"redirects":        func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"no answer within": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"limit of 16 MiB":  body(kettles + strings.Repeat("more.\n", 3<<20)),
	} {
		t.Run(want, func(t *testing.T) {
			page := body(kettles)
			client, base := site(t, &page)
			docs, err := client.Docs(t.Context(), base)
			testenv.Must(t, err)
			testenv.Must(t, docs.Pages(t.Context(), []string{"kettles"})[0].Err)
			if page = bad; want == "no answer within" {
				client.Timeout = 100 * time.Millisecond
			}
			testenv.Fails(t, docs.Pages(t.Context(), []string{"kettles"})[0].Err, want)
			client.Offline = true
			testenv.Equal(t, getPage(t, client, base, "kettles").Text, kettles)
		})
	}
}

func TestARemovedPageThatLeadsToAnotherIsNotFoundOfflineEither(t *testing.T) {
	page := body(kettles)
	client, base := site(t, &page)
	for _, client.Offline = range []bool{false, true} {
		testenv.Fails(t, getPage(t, client, base, "urns").Err, "not found")
	}
}

func TestOne429IsRetried(t *testing.T) {
	var calls atomic.Int32
	page := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		body(strings.ReplaceAll(kettles, "\n", "\r\n"))(w, r)
	})
	client, base := site(t, &page)
	testenv.Equal(t, getPage(t, client, base, "kettles").Text, kettles)
}

func TestRetryAfterIsBounded(t *testing.T) {
	response := &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"86400"}}}
	testenv.Equal(t, new(Client).retrying().Backoff(0, time.Second, 0, response), maxRetryWait)
}

func TestARedirectToAnotherHostIsFollowedAndReported(t *testing.T) {
	other := httptest.NewServer(body(kettles))
	defer other.Close()
	page := http.HandlerFunc(http.RedirectHandler(other.URL+"/new.md", http.StatusMovedPermanently).ServeHTTP)
	client, base := site(t, &page)
	got := getPage(t, client, base, "kettles")
	testenv.Equal(t, got.Text, kettles)
	testenv.Equal(t, got.RedirectedTo, other.URL+"/new.md")
}

func TestABadIndexIsAnError(t *testing.T) {
	for want, text := range map[string]string{"HTML": "<html></html>", "links to no pages": "# Docs\n"} {
		server := httptest.NewServer(body(text))
		_, err := new(Client).Docs(t.Context(), server.URL)
		server.Close()
		testenv.Fails(t, err, "index", want)
	}
}

func TestOfflineWithoutACopySaysWhatToDo(t *testing.T) {
	_, err := (&Client{CacheDir: t.TempDir(), Offline: true}).Docs(t.Context(), "http://127.0.0.1:1")
	testenv.Fails(t, err, "run once without --offline")
}

func TestAFolderOfPlainPagesIsDocs(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "tea", "kettles.md"), kettles)
	testenv.Equal(t, getPage(t, new(Client), dir, "tea/kettles").Text, kettles)
	_, err := new(Client).Docs(t.Context(), filepath.Join(dir, "missing"))
	testenv.Fails(t, err, "the docs folder")
}

func TestAnHTMLArticleBecomesMarkdown(t *testing.T) {
	server := httptest.NewServer(body(`<!doctype html><nav>Menu</nav><article><h1>水壶</h1><p>Set <code>TEA_TIME</code>.</p><script>x()</script></article>`))
	defer server.Close()
	doc, err := new(Client).Article(t.Context(), server.URL)
	testenv.Must(t, err)
	testenv.Equal(t, doc.Text, "# 水壶\n\nSet `TEA_TIME`.\n")
	_, err = new(Client).Article(t.Context(), testenv.Write(t, filepath.Join(t.TempDir(), "shell.html"), `<html><body><div id="app">Loading</div></body></html>`))
	testenv.Fails(t, err, "HTML shell")
}

func TestAStalledDownloadIsTriedAgainWithinTheDeadline(t *testing.T) {
	for _, sentFirst := range []string{"", kettles[:5]} {
		var calls atomic.Int32
		page := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if calls.Add(1) > 1 {
				fmt.Fprint(w, kettles)
				return
			}
			if sentFirst != "" {
				fmt.Fprint(w, sentFirst)
				w.(http.Flusher).Flush()
			}
			<-r.Context().Done()
		})
		client, base := site(t, &page)
		client.Timeout = 3 * time.Second
		testenv.Equal(t, getPage(t, client, base, "kettles").Text, kettles)
	}
}

func TestAConnectionErrorNamesTheProxyVariable(t *testing.T) {
	closed := httptest.NewServer(body(index))
	closed.Close()
	_, err := new(Client).Docs(t.Context(), closed.URL)
	testenv.Fails(t, err, "HTTPS_PROXY")
}

func TestFurtherIndexesAreFollowedUnderTheBaseButNotToTranslations(t *testing.T) {
	link := func(path string) string { return "- [Link](https://elsewhere.invalid/docs/" + path + ")\n" }
	indexes := map[string]string{
		"/mirror/llms.txt":         link("_llms/en.txt") + link("_llms/zh-CN.txt") + link("_llms/../../secret.txt"),
		"/mirror/_llms/en.txt":     link("en/kettles.md") + link("_llms/en/sdk.txt") + link("llms.txt"),
		"/mirror/_llms/en/sdk.txt": link("en/sdk/cups.md") + link("en/kettles.md") + link("_llms/en.txt"),
	}
	var isBusy atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text := indexes[r.URL.Path]; text == "" {
			t.Errorf("%s was asked for", r.URL.Path)
		} else if !isBusy.Load() || !strings.Contains(r.URL.Path, "sdk") {
			fmt.Fprint(w, text)
		}
	}))
	defer server.Close()
	docs, err := new(Client).Docs(t.Context(), server.URL+"/mirror")
	testenv.Must(t, err)
	testenv.Equal(t, fmt.Sprint(docs.Index), "[{kettles Link} {sdk/cups Link}]")
	isBusy.Store(true)
	_, err = new(Client).Docs(t.Context(), server.URL+"/mirror")
	testenv.Fails(t, err, "sdk.txt", "empty")
}
