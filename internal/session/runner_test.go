package session

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reverify/internal/dev/testenv"
)

// TestMain lets the test binary play a build, which sends its prompt or its environment as the model's name.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "-p") {
		os.Exit(m.Run())
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && !strings.Contains(lines.Text(), "hang"); {
		model := "hello"
		if strings.Contains(lines.Text(), "crash") {
			fmt.Fprintln(os.Stderr, "out of tea")
			os.Exit(7)
		} else if strings.Contains(lines.Text(), "environment") {
			model = strings.Join(os.Environ(), "\n")
		}
		body := strings.NewReader(fmt.Sprintf(`{"model":%s,"tools":[{}]}`, JSON(model)))
		if response, err := http.Post(os.Getenv("ANTHROPIC_BASE_URL")+"/v1/messages", "", body); err == nil {
			response.Body.Close()
		}
		fmt.Println(`{"type":"result"}`)
	}
	time.Sleep(time.Hour)
}

func prompts(texts ...string) (steps []Step) {
	for _, text := range texts {
		steps = append(steps, Step{Prompt: text})
	}
	return steps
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
	seen, err := New(os.Args[0], "", "").Start(t.Context(), Script{Steps: prompts("environment"), Env: map[string]string{"ANTHROPIC_API_KEY": "made-up-secret"}})
	testenv.Must(t, err)
	testenv.Lacks(t, seen.First().Model, "made-up-secret")
	testenv.Contains(t, seen.First().Model, "ANTHROPIC_API_KEY=dummy", "HOME="+Home, "USERPROFILE="+Home, "CLAUDE_CONFIG_DIR="+Home, "HTTPS_PROXY=http://127.0.0.1:")
	testenv.Equal(t, listing(t, temp), ".")
}

func TestABuildThatHangsMeetsTheDeadline(t *testing.T) {
	temp, p := scratchTemp(t), New(os.Args[0], "", "")
	p.Timeout = 200 * time.Millisecond
	_, err := p.Start(t.Context(), Script{Steps: prompts("hang")})
	testenv.Fails(t, err, "did not finish within")
	testenv.Equal(t, listing(t, temp), ".")
}

func TestTheStubAsAProxyRefusesEverythingElse(t *testing.T) {
	var reached atomic.Bool
	handler := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) })
	plain, secure := httptest.NewServer(handler), httptest.NewTLSServer(handler)
	defer plain.Close()
	defer secure.Close()
	server, err := startStub(Script{}, &scratch{})
	testenv.Must(t, err)
	proxy, err := url.Parse(server.scratch.stubURL)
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
	testenv.Equal(t, len(server.requests), 0)
}

func TestResultsAreCachedByIdentityAndInputs(t *testing.T) {
	cache, hello := t.TempDir(), Script{Steps: prompts("environment")}
	first, err := New(os.Args[0], "a", cache).Cached(t.Context(), hello)
	testenv.Must(t, err)
	again, err := New("no-such-binary", "a", cache).Cached(t.Context(), hello)
	testenv.Must(t, err)
	testenv.Equal(t, again.First().Model, first.First().Model)
	_, err = New("no-such-binary", "b", cache).Cached(t.Context(), hello)
	testenv.Fails(t, err, "did not start")
	hello.Mode = &Mode{Name: "max"}
	_, err = New("no-such-binary", "a", cache).Cached(t.Context(), hello)
	testenv.Fails(t, err, "did not start")
}

func TestASessionThatBreaksOffKeepsItsAnswersAndIsNotCached(t *testing.T) {
	cache, e := t.TempDir(), Script{Steps: prompts("hello", "crash")}
	seen, err := New(os.Args[0], "a", cache).Cached(t.Context(), e)
	testenv.Fails(t, err, "exited before it had answered, with code 7: out of tea")
	testenv.Equal(t, seen.First().Model, "hello")
	testenv.Equal(t, listing(t, cache), ".")
}

func TestFilesStayInsideTheScratchFolder(t *testing.T) {
	temp := scratchTemp(t)
	_, err := New(os.Args[0], "", "").Start(t.Context(), Script{Files: map[string]File{"work/../../x": {}}})
	testenv.Fails(t, err, "outside the scratch folder")
	testenv.Equal(t, listing(t, temp), ".")
}

func TestEveryAddressOfEveryModeIsTheStub(t *testing.T) {
	for _, name := range ModeNames() {
		elsewhere := func(string) (string, bool) { return "https://elsewhere.invalid/ x", true }
		mode := NewMode(name, elsewhere)
		env := map[string]string{"ANTHROPIC_BEDROCK_BASE_URL": "https://elsewhere.invalid", "HTTPS_PROXY": "elsewhere"}
		seen, err := New(os.Args[0], "", "").Start(t.Context(), Script{Mode: &mode, Env: env, Steps: prompts("environment")})
		testenv.Must(t, err)
		testenv.Lacks(t, seen.First().Model, "elsewhere")
		testenv.Contains(t, seen.First().Model, "AWS_EC2_METADATA_DISABLED=true", "ANTHROPIC_VERTEX_BASE_URL=http://127.0.0.1:")
	}
}

func TestServersOfAFolderAboveAreNeverStarted(t *testing.T) {
	testenv.Write(t, scratchTemp(t)+"/.mcp.json", "{}")
	_, err := New(os.Args[0], "", "").Start(t.Context(), Script{Project: true, Servers: true, Steps: prompts("hello")})
	testenv.Equal(t, errors.Is(err, ErrServersAbove), true)
}
