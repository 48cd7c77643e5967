package main

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"reverify/extract"
	"reverify/fetch"
	"reverify/internal/config"
	"reverify/internal/pipeline"
)

// sources are the flags that say where a run's inputs come from. They win over the config.
type sources struct {
	claude, docs, changelog string
	offline, noProbe        bool
}

// reviewFlags adds all of them.
func reviewFlags(cmd *cobra.Command) *sources {
	s := &sources{}
	s.buildFlags(cmd)
	s.docsFlags(cmd)
	cmd.Flags().BoolVar(&s.noProbe, "no-probe", false, "do not run the build")
	return s
}

func (s *sources) buildFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.claude, "claude", "", "the build: a `PATH`, a version, latest or stable (default: the installed one)")
	s.offlineFlag(cmd)
}

func (s *sources) docsFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.docs, "docs", "", "the docs: a `URL` or a folder (default: the official site)")
	s.changelogFlag(cmd)
}

func (s *sources) changelogFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.changelog, "changelog", "", "the changelog: a `URL` or a file (default: the official one)")
	s.offlineFlag(cmd)
}

func (s *sources) offlineFlag(cmd *cobra.Command) {
	if cmd.Flags().Lookup("offline") == nil {
		cmd.Flags().BoolVar(&s.offline, "offline", false, "use only what is in the cache")
	}
}

func configFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("config", "", "the config `FILE` (default: ./reverify.yaml, else your Claude folder and this project)")
}

func (s sources) client() *fetch.Client {
	cacheDir, _ := config.CacheDir() // only what needs a cache fails without one
	return &fetch.Client{CacheDir: cacheDir, Offline: s.offline, Progress: pageProgress()}
}

func (s sources) options(c config.Config) pipeline.Options {
	c.Claude = cmp.Or(fromHere(s.claude), c.Claude)
	c.Docs, c.Changelog = cmp.Or(fromHere(s.docs), c.Docs), cmp.Or(fromHere(s.changelog), c.Changelog)
	return pipeline.Options{Config: c, Client: s.client(), NoProbe: s.noProbe, Date: today()}
}

// fromHere makes a flag's path absolute, as the config's own paths count from its folder.
func fromHere(value string) string {
	if value == "" || fetch.IsURL(value) || config.IsDownload(value) || value[0] == '~' {
		return value
	}
	if path, err := filepath.Abs(value); err == nil {
		return path
	}
	return value
}

// openBuild returns the build and its path.
func (s sources) openBuild(ctx context.Context) (*extract.Build, string, error) {
	path, err := pipeline.FindBuild(ctx, s.client(), s.claude)
	if err != nil {
		return nil, "", err
	}
	build, err := extract.Open(path)
	return build, path, err
}

func today() string { return time.Now().Format(time.DateOnly) }
