package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"reverify/internal/dev/testenv"
)

// registry is an npm registry on loopback whose builds hold just their version.
func registry(t *testing.T, versions ...string) {
	if runtime.GOOS == "windows" && os.Getenv("CI") == "" {
		t.Skip("skipped: needs npm for Windows")
	}
	testenv.Program(t, "npm")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if version, isArchive := strings.CutSuffix(path.Base(r.URL.Path), ".tgz"); isArchive {
			_, _ = w.Write(tarball(t, version))
			return
		}
		var entries []string
		for _, version := range versions {
			sum := sha512.Sum512(tarball(t, version))
			entries = append(entries, fmt.Sprintf(`%q:{"name":%q,"version":%[1]q,"dist":{"tarball":"http://%[3]s/%[1]s.tgz","integrity":"sha512-%[4]s"}}`,
				version, packageName(), r.Host, base64.StdEncoding.EncodeToString(sum[:])))
		}
		fmt.Fprintf(w, `{"name":%q,"dist-tags":{"latest":%q,"stable":%q},"versions":{%s}}`, packageName(), versions[len(versions)-1], versions[0], strings.Join(entries, ","))
	}))
	t.Cleanup(server.Close)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(strings.ToLower(name), "npm_config_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{"registry": server.URL, "cache": t.TempDir(), "userconfig": filepath.Join(t.TempDir(), "none"), "noproxy": "127.0.0.1", "update_notifier": "false"} {
		t.Setenv("npm_config_"+name, value)
	}
}

func tarball(t *testing.T, version string) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	files := tar.NewWriter(zipped)
	testenv.Must(t, errors.Join(files.AddFS(fstest.MapFS{
		"package/package.json":    {Data: fmt.Appendf(nil, `{"name":%q,"version":%q}`, packageName(), version)},
		"package/" + binaryName(): {Data: []byte(version)},
	}), files.Close(), zipped.Close()))
	return out.Bytes()
}

func TestBuildsComeThroughNpmAndOnlyAFewAreKept(t *testing.T) {
	registry(t, "1.0.1", "1.0.2", "1.0.3", "1.0.10")
	client := &Client{CacheDir: t.TempDir()}
	for asked, want := range []string{"1.0.1", "1.0.2", "1.0.3", "1.0.10"} {
		binary, err := client.Build(t.Context(), []string{"1.0.1", "1.0.2", "1.0.3", "latest"}[asked])
		testenv.Must(t, err)
		testenv.Equal(t, testenv.Read(t, binary), want)
	}
	_, err := client.Build(t.Context(), "9.9.9")
	testenv.Fails(t, err, "npm pack", "--claude PATH")
	for _, client.Offline = range []bool{false, true} {
		releases, err := client.Releases(t.Context())
		testenv.Must(t, err)
		testenv.Equal(t, strings.Join(releases, " "), "1.0.1 1.0.2 1.0.3 1.0.10")
	}
	binary, err := client.Build(t.Context(), "latest")
	testenv.Must(t, err)
	testenv.Equal(t, testenv.Read(t, binary), "1.0.10")
	_, err = client.Build(t.Context(), "1.0.1")
	testenv.Fails(t, err, "not in the cache")
}

func TestTheStableChannelIsNotTheNewestBuildEvenOffline(t *testing.T) {
	registry(t, "1.0.1", "1.0.2")
	client := &Client{CacheDir: t.TempDir()}
	_, err := client.Build(t.Context(), "latest")
	testenv.Must(t, err)
	for _, client.Offline = range []bool{false, true} {
		binary, err := client.Build(t.Context(), "stable")
		testenv.Must(t, err)
		testenv.Equal(t, testenv.Read(t, binary), "1.0.1")
	}
}

func TestWithoutNpmTheErrorAsksForAPath(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := (&Client{CacheDir: t.TempDir()}).Build(t.Context(), "latest")
	testenv.Fails(t, err, "npm is needed", "--claude PATH")
}
