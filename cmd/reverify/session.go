package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"reverify/internal/base/proc"
	"reverify/internal/base/textfile"
	"reverify/internal/command/followup"
	"reverify/internal/command/trigger"
	"reverify/internal/config"
)

// watched is what the hook was installed with. The current folder has no say, as a config's suites are commands.
type watched struct{ config, claude string }

func (w *watched) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&w.config, "config", "", "the config's absolute path")
	cmd.Flags().StringVar(&w.claude, "claude", "", "the build to watch")
}

func (w watched) flags() []string {
	var flags []string
	if w.config != "" {
		flags = append(flags, "--config", w.config)
	}
	if w.claude != "" {
		flags = append(flags, "--claude", w.claude)
	}
	return flags
}

// load returns the config, set to the build that sessions run and never to a download.
func (w watched) load() (c config.Config, err error) {
	switch {
	case w.config == "":
		c, err = config.FromClaudeFolder()
	case filepath.IsAbs(w.config):
		c, err = config.Load(w.config)
	default:
		err = errors.New("the hook's config must be an absolute path; run `reverify hook install` again")
	}
	c.Claude = cmp.Or(w.claude, c.Claude)
	if config.IsDownload(c.Claude) {
		c.Claude = ""
	}
	return c, err
}

func (w watched) trigger(c config.Config) (trigger.Trigger, followup.Project, error) {
	c.File = w.config // also when it could not be read
	p, err := followup.ProjectOf(c)
	unattended := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0"
	return trigger.Trigger{Dir: p.Store.Dir, Now: time.Now(), Unattended: unattended}, p, err
}

func identityOf(ctx context.Context, c config.Config) (string, error) {
	build, _, err := sources{claude: c.Path(c.Claude)}.openBuild(ctx)
	if err != nil {
		return "", err
	}
	defer build.Close()
	return build.Identity()
}

// sessionStartCommand always exits 0, so that it can never get in a session's way.
func sessionStartCommand() *cobra.Command {
	cmd := &cobra.Command{Use: trigger.Subcommand[1], Hidden: true}
	var w watched
	w.bind(cmd)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		tellSession("reverify: " + err.Error() + "; run `reverify hook install` again")
		return nil
	})
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		defer func() {
			if cause := recover(); cause != nil {
				tellSession(fmt.Sprint("reverify: the hook broke: ", cause))
			}
		}()
		tellSession(w.fire(cmd.Context()))
	}
	return cmd
}

func tellSession(message string) {
	if message != "" {
		_ = json.NewEncoder(os.Stdout).Encode(map[string]string{"systemMessage": harmless(message)})
	}
}

func (w watched) fire(ctx context.Context) string {
	c, trouble := w.load()
	t, _, err := w.trigger(c)
	if err != nil {
		return "reverify: " + err.Error()
	}
	var identity string
	if trouble == nil {
		identity, trouble = identityOf(ctx, c)
	}
	return t.Fire(ctx, identity, trouble, func() error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		child := exec.Command(self, append([]string{"hook", "review", identity}, w.flags()...)...)
		child.Dir = t.Dir // not the session's folder, which Windows would keep locked
		return proc.Detach(child)
	})
}

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "review IDENTITY", Hidden: true, Args: cobra.ExactArgs(1)}
	var w watched
	w.bind(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, configErr := w.load()
		t, p, err := w.trigger(c)
		if err = errors.Join(configErr, err); err != nil {
			return err
		}
		return t.Review(cmd.Context(), args[0], func() trigger.Outcome {
			outcome, err := reviewInBackground(cmd.Context(), p)
			if err != nil {
				return trigger.Failure("the review of this Claude Code build failed: " + err.Error())
			}
			return outcome
		})
	}
	return cmd
}

func reviewInBackground(ctx context.Context, p followup.Project) (trigger.Outcome, error) {
	run, err := p.Review(ctx, sources{}.options(p.Config))
	if err != nil {
		return trigger.Outcome{}, err
	}
	if p.IsOutdated(run) { // the user accepted meanwhile, so it would raise what is closed
		return reviewInBackground(ctx, p)
	}
	run.Background = true
	keepErr := p.Keep(ctx, &run)
	page, pageErr := run.Report.HTML()
	path := filepath.Join(p.Store.Dir, "report.html")
	outcome := trigger.OutcomeOf(run.Report)
	outcome.After = fmt.Sprintf(". Read it with %s, or open %s", project{p, p.Config.File}.command("report"), path)
	return outcome, errors.Join(keepErr, pageErr, textfile.Write(path, []byte(page)))
}
