package fetch

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"reverify/internal/base/proc"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
)

const (
	mainPackage  = "@anthropic-ai/claude-code"
	keptBuilds   = 3
	maxBuildSize = 2 << 30
	npmTimeout   = 15 * time.Minute
)

// Build returns the path of a build for this machine, by version, "latest" or "stable".
// It runs the user's npm, so that their mirror and npm's integrity check apply.
func (c *Client) Build(ctx context.Context, version string) (string, error) {
	if !release.IsChannel(version) && !release.Valid(version) {
		return "", fmt.Errorf("%q is not a version such as 2.1.358", version)
	}
	if c.CacheDir == "" {
		return "", errors.New("there is no cache folder to keep a build in; set REVERIFY_CACHE, or pass --claude PATH")
	}
	builds := filepath.Join(c.CacheDir, "builds")
	if release.IsChannel(version) {
		var err error
		if version, err = c.onChannel(ctx, version, builds); err != nil {
			return "", err
		}
	}
	binary := filepath.Join(builds, version, binaryName())
	if _, err := os.Stat(binary); err == nil {
		_ = os.Chtimes(filepath.Dir(binary), time.Time{}, time.Now()) // the folder's time says when it was last used
		return binary, nil
	}
	if c.Offline {
		return "", fmt.Errorf("build %s is not in the cache; run once without --offline, or pass --claude PATH", version)
	}
	if err := pack(ctx, version, binary); err != nil {
		return "", err
	}
	prune(builds)
	return binary, nil
}

// Releases returns the versions that npm has a build of for this machine, oldest first. Offline, it returns
// those that npm last named.
func (c *Client) Releases(ctx context.Context) ([]string, error) {
	list, err := c.view(ctx, "releases", packageName(), "versions")
	if err != nil {
		return nil, err
	}
	var versions []string
	if json.Unmarshal(list, &versions) != nil || len(versions) == 0 {
		return nil, fmt.Errorf("npm named no list of releases (%.80q); check npm's registry", list)
	}
	versions = slices.DeleteFunc(versions, func(version string) bool { return !release.Valid(version) })
	slices.SortFunc(versions, release.Compare)
	return versions, nil
}

// view asks npm for one field of a package, as JSON. Offline, it returns the answer that was last kept under name.
func (c *Client) view(ctx context.Context, name, spec, field string) ([]byte, error) {
	cacheFile := filepath.Join(c.CacheDir, name+".json")
	if c.Offline {
		answer, err := os.ReadFile(cacheFile)
		if err != nil {
			return nil, fmt.Errorf("npm's answer on %q is not in the cache; run once without --offline", name)
		}
		return answer, nil
	}
	answer, err := npm(ctx, os.TempDir(), "view", spec, field, "--json")
	if err == nil && c.CacheDir != "" {
		_ = textfile.Write(cacheFile, answer) // without the copy, only --offline is poorer
	}
	return answer, err
}

func binaryName() string {
	if runtime.GOOS == "windows" {
		return "claude.exe"
	}
	return "claude"
}

func packageName() string {
	platform := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	if musl, _ := filepath.Glob("/lib/ld-musl-*"); len(musl) > 0 && runtime.GOOS == "linux" {
		platform += "-musl"
	}
	return mainPackage + "-" + platform
}

func cachedVersions(builds string) []os.FileInfo {
	entries, _ := os.ReadDir(builds)
	var cached []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && release.Valid(entry.Name()) {
			cached = append(cached, info)
		}
	}
	return cached
}

func (c *Client) onChannel(ctx context.Context, channel, builds string) (string, error) {
	spec := packageName()
	switch {
	case channel != "latest":
		spec = mainPackage // which is what people install from a channel
	case c.Offline:
		cached := cachedVersions(builds)
		if len(cached) == 0 {
			return "", errors.New("no build is in the cache; run once without --offline, or pass --claude PATH")
		}
		return slices.MaxFunc(cached, func(a, b os.FileInfo) int { return release.Compare(a.Name(), b.Name()) }).Name(), nil
	}
	output, err := c.view(ctx, channel, spec+"@"+channel, "version")
	if err != nil {
		return "", err
	}
	version := strings.Trim(string(output), "[]\" \r\n")
	if !json.Valid(output) || !release.Valid(version) {
		return "", fmt.Errorf("npm named no %s version (%.80q); pass --claude VERSION", channel, output)
	}
	return version, nil
}

func prune(builds string) {
	cached := cachedVersions(builds)
	slices.SortFunc(cached, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range cached[min(len(cached), keptBuilds):] {
		_ = os.RemoveAll(filepath.Join(builds, old.Name())) // on Windows it may be running; the next call tries again
	}
}

func npm(ctx context.Context, dir string, args ...string) ([]byte, error) {
	program, err := exec.LookPath("npm")
	if err != nil {
		return nil, errors.New("npm is needed to download a build and is not on PATH; pass the binary with --claude PATH")
	}
	ctx, cancel := context.WithTimeout(ctx, npmTimeout)
	defer cancel()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	stdout, stderr := proc.Head{Limit: 1 << 20}, proc.Head{Limit: 600}
	code, err := proc.Run(ctx, cmd, &stdout, &stderr)
	if err == nil && code != 0 {
		err = fmt.Errorf("exit code %d: %s", code, strings.Join(strings.Fields(string(stderr.Bytes)), " "))
	}
	if err != nil {
		return nil, fmt.Errorf("npm %s %s: %w; check the version and npm's registry, or pass --claude PATH",
			args[0], args[1], err)
	}
	return stdout.Bytes, nil
}

// pack unpacks beside the destination and renames, so a build in the cache is always whole.
func pack(ctx context.Context, version, binary string) error {
	builds := filepath.Dir(filepath.Dir(binary))
	if err := os.MkdirAll(builds, 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(builds, "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if _, err := npm(ctx, scratch, "pack", packageName()+"@"+version, "--ignore-scripts", "--loglevel=error"); err != nil {
		return err
	}
	written, err := os.ReadDir(scratch)
	if err != nil || len(written) != 1 {
		return errors.New("npm pack wrote no archive; pass the binary with --claude PATH")
	}
	unpacked := filepath.Join(scratch, binaryName())
	if err := unpack(filepath.Join(scratch, written[0].Name()), unpacked); err != nil {
		return fmt.Errorf("unpack build %s: %w", version, err)
	}
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return err
	}
	return os.Rename(unpacked, binary)
}

func unpack(archive, to string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	members := tar.NewReader(unzipped)
	for {
		member, err := members.Next()
		if err != nil {
			return fmt.Errorf("the package has no %s: %w", binaryName(), err)
		}
		if member.Name != path.Join("package", binaryName()) || member.Size > maxBuildSize {
			continue
		}
		out, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o755)
		if err != nil {
			return err
		}
		_, err = io.Copy(out, members)
		return errors.Join(err, out.Close())
	}
}
