package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reverify/claims"
	"reverify/fetch"
	"reverify/internal/base/plural"
	"reverify/internal/config"
	"reverify/internal/pipeline"
)

func claimsCommand() *cobra.Command {
	return group("claims", "Check or draft a registry of claims", checkCommand(), suggestCommand())
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Check a registry against the docs, with no config and no build",
		Example: "  reverify claims check claims.yaml\n" +
			"  reverify claims check claims.yaml --docs ./docs --format json",
		Args: cobra.ExactArgs(1),
	}
	var from sources
	from.docsFlags(cmd)
	out := outputFlags(cmd, reportFormats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := from.options(config.Config{Dir: filepath.Dir(args[0]), Claims: filepath.Base(args[0])})
		report, err := pipeline.CheckClaims(cmd.Context(), options)
		if err != nil {
			return err
		}
		return out.conclude(report)
	}
	return cmd
}

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest ARTICLE...",
		Short: "Print draft claims for articles",
		Long: `Print draft claims for articles: Markdown, plain text or URLs, in Chinese or English.
Each value comes from the article, so read the draft and then check it. Run this in the
registry's folder, from which the articles' paths count.`,
		Example: "  reverify claims suggest posts/*.md --output draft.yaml\n" +
			"  reverify claims suggest post.md --ignore 'MY_*'",
		Args: cobra.MinimumNArgs(1),
	}
	var from sources
	from.docsFlags(cmd)
	out := outputFlags(cmd)
	names := cmd.Flags().Bool("names", false, "also draft the claims that only say that a name exists")
	registryFile := cmd.Flags().String("claims", "",
		"leave out what this registry `FILE` has or ignores (default: the config's, else ./claims.yaml)")
	ignore := cmd.Flags().StringSlice("ignore", nil, "leave out these `NAMES`; * matches anything")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, registry, err := existingClaims(*registryFile)
		if err != nil {
			return err
		}
		options := from.options(c)
		registry.Ignore = append(registry.Ignore, *ignore...)
		draft, err := pipeline.SuggestClaims(cmd.Context(), options, registry, expand(args))
		if err != nil {
			return err
		}
		if *names {
			draft.Claims = append(draft.Claims, draft.Names...)
		}
		text, err := draft.YAML()
		if err != nil {
			return err
		}
		tell("Drafted %s; %d more statements need a person, and are listed at the end.",
			plural.Count(len(draft.Claims), "claim"), len(draft.Unfinished))
		return out.show(text)
	}
	return cmd
}

func existingClaims(file string) (c config.Config, registry claims.Registry, err error) {
	if _, absent := os.Stat(config.FileName); absent == nil {
		c, err = config.Load(config.FileName)
		if err != nil {
			return c, registry, err
		}
	} else if _, absent := os.Stat(config.DefaultClaims); absent == nil {
		c.Claims = config.DefaultClaims
	}
	if file == "" {
		file = c.Path(c.Claims)
	}
	if file != "" {
		registry, err = pipeline.LoadRegistry(file)
	}
	return c, registry, err
}

// expand does what PowerShell and cmd leave to the program.
func expand(args []string) []string {
	var names []string
	for _, arg := range args {
		matches, _ := filepath.Glob(arg) // a bad pattern is a plain name
		if len(matches) == 0 || fetch.IsURL(arg) {
			matches = []string{arg}
		}
		for _, match := range matches {
			names = append(names, filepath.ToSlash(match))
		}
	}
	return names
}
