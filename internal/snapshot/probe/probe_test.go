package probe

import (
	"bufio"
	"errors"
	"fmt"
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

// TestMain lets the test binary play a build, which tells what it was given.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "-p" {
		os.Exit(m.Run())
	}
	if line, _ := bufio.NewReader(os.Stdin).ReadString('\n'); strings.Contains(line, "hang") {
		time.Sleep(time.Hour)
	}
	body := fmt.Sprintf(`{"model":%s,"tools":[{"name":"Agent"}]}`, quote(strings.Join(os.Environ(), "\n")))
	if response, err := http.Post(os.Getenv("ANTHROPIC_BASE_URL")+"/v1/messages", "application/json", strings.NewReader(body)); err == nil {
		response.Body.Close()
	}
	fmt.Println(`{"type":"result"}`)
	time.Sleep(time.Hour)
}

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
	seen, err := New(os.Args[0], "", "").Start(t.Context(), Experiment{Prompt: "hello", Env: map[string]string{"ANTHROPIC_API_KEY": "made-up-secret"}})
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
	cache := t.TempDir()
	first, err := New(os.Args[0], "a", cache).WithSettings(t.Context(), []byte(`{}`))
	testenv.Must(t, err)
	again, err := New("no-such-binary", "a", cache).WithSettings(t.Context(), []byte(`{}`))
	testenv.Must(t, err)
	testenv.Equal(t, again, first)
	_, err = New("no-such-binary", "b", cache).WithSettings(t.Context(), []byte(`{}`))
	testenv.Fails(t, err, "did not start")
	_, err = New("no-such-binary", "a", cache).WithSettings(t.Context(), []byte(`{"model":"opus"}`))
	testenv.Fails(t, err, "did not start")
}
