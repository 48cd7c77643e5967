package probe

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
)

func listing(t *testing.T, dir string) string {
	var names []string
	testenv.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	return strings.Join(names, " ")
}

func scratchTemp(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	return dir
}

func TestTheBuildGetsAnEmptyEnvironmentAndLeavesNoFolder(t *testing.T) {
	temp := scratchTemp(t)
	t.Setenv("CLAUDE_CODE_OAUTH_TOKEN", "made-up-secret")
	seen, err := New(os.Args[0], "", "").Start(t.Context(), Experiment{Prompt: "environment", Env: map[string]string{"ANTHROPIC_API_KEY": "made-up-secret"}})
	testenv.Must(t, err)
	testenv.Lacks(t, seen.Model, "made-up-secret")
	testenv.Contains(t, seen.Model, "ANTHROPIC_API_KEY=dummy", "HOME="+temp, "USERPROFILE="+temp, "CLAUDE_CONFIG_DIR="+temp, "HTTPS_PROXY=http://127.0.0.1:")
	testenv.Equal(t, listing(t, temp), ".")
}

func TestABuildThatHangsMeetsTheDeadline(t *testing.T) {
	temp, p := scratchTemp(t), New(os.Args[0], "", "")
	p.Timeout = 200 * time.Millisecond
	_, err := p.Start(t.Context(), Experiment{Prompt: "hang"})
	testenv.Fails(t, err, "did not finish within")
	testenv.Equal(t, listing(t, temp), ".")
}

func TestTheStubAsAProxyRefusesEverythingElse(t *testing.T) {
	var reached atomic.Bool
	handler := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) })
	plain, secure := httptest.NewServer(handler), httptest.NewTLSServer(handler)
	defer plain.Close()
	defer secure.Close()
	server, err := startStub()
	testenv.Must(t, err)
	proxy, err := url.Parse(server.url)
	testenv.Must(t, err)
	for _, other := range []string{plain.URL, secure.URL} {
		response, err := (&http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}).Post(other+"/v1/messages", "application/json", strings.NewReader("{}"))
		if err == nil {
			response.Body.Close()
			err = errors.New(response.Status)
		}
		testenv.Fails(t, err, "Forbidden")
	}
	testenv.Equal(t, reached.Load(), false)
	testenv.Equal(t, server.replies, 0)
}

func TestResultsAreCachedByIdentityAndInputs(t *testing.T) {
	cache, hello := t.TempDir(), Experiment{Prompt: "environment"}
	first, err := New(os.Args[0], "a", cache).Cached(t.Context(), hello)
	testenv.Must(t, err)
	again, err := New("no-such-binary", "a", cache).Cached(t.Context(), hello)
	testenv.Must(t, err)
	testenv.Equal(t, again.Model, first.Model)
	_, err = New("no-such-binary", "b", cache).Cached(t.Context(), hello)
	testenv.Fails(t, err, "did not start")
	hello.Settings = []byte(`{"model":"big"}`)
	_, err = New("no-such-binary", "a", cache).Cached(t.Context(), hello)
	testenv.Fails(t, err, "did not start")
}

func TestASessionThatBreaksOffKeepsItsAnswersAndIsNotCached(t *testing.T) {
	cache, e := t.TempDir(), Experiment{Steps: []Step{{Prompt: "hello"}, {Prompt: "crash"}}}
	seen, err := New(os.Args[0], "a", cache).Cached(t.Context(), e)
	testenv.Fails(t, err, "exited before it had answered, with code 7: out of tea")
	testenv.Equal(t, seen.Model, "made-up-default")
	testenv.Equal(t, listing(t, cache), ".")
}

func TestFilesStayInsideTheScratchFolder(t *testing.T) {
	temp := scratchTemp(t)
	_, err := New(os.Args[0], "", "").Start(t.Context(), Experiment{Prompt: "hello", WorkFiles: map[string]string{"../../x": ""}})
	testenv.Fails(t, err, "outside the scratch folder")
	testenv.Equal(t, listing(t, temp), ".")
}
