// Dist builds the release archives and their checksums. Run it from the repository's root:
//
//	go run ./internal/dev/dist VERSION [FOLDER]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/mod/semver"
)

func main() {
	if len(os.Args) < 2 || !semver.IsValid(os.Args[1]) {
		log.Fatal("usage: go run ./internal/dev/dist vX.Y.Z [FOLDER]")
	}
	if err := release(os.Args[1], append(os.Args[2:], "dist")[0]); err != nil {
		log.Fatal(err)
	}
}

func release(version, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, system := range []string{"darwin", "linux", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, data, err := archive(version, system, processor)
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, name), data, 0o644)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, processor, err)
			}
			checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(data), name)
			fmt.Println(name)
		}
	}
	return os.WriteFile(filepath.Join(folder, "checksums.txt"), checksums, 0o644)
}

func archive(version, system, processor string) (name string, data []byte, err error) {
	stage, err := os.MkdirTemp("", "reverify-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version,
		"-o", stage, "./cmd/reverify")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	if err := errors.Join(build.Run(), addManual(stage)); err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	name = fmt.Sprintf("reverify_%s_%s_%s", version, system, processor)
	if system == "windows" {
		files := zip.NewWriter(&out)
		err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close())
		return name + ".zip", out.Bytes(), err
	}
	zipped := gzip.NewWriter(&out)
	files := tar.NewWriter(zipped)
	err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close(), zipped.Close())
	return name + ".tar.gz", out.Bytes(), err
}

func addManual(stage string) error {
	readme, err := os.ReadFile("README.md")
	return errors.Join(err, os.WriteFile(filepath.Join(stage, "README.md"), readme, 0o644),
		os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs")), os.CopyFS(filepath.Join(stage, "schemas"), os.DirFS("schemas")))
}
