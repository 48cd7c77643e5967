package pipeline

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"reverify/extract"
	"reverify/fetch"
	"reverify/internal/config"
	"reverify/internal/session"
	"reverify/internal/snapshot/probe"
	"reverify/internal/stepname"
)

type checkedBuild struct {
	*extract.Build
	path       string
	err        error
	version    string
	versionErr error
	// prober is nil when the probe is off or cannot run the build; noProbe says which.
	prober  *probe.Prober
	noProbe string
}

func (b checkedBuild) close() {
	if b.Build != nil {
		_ = b.Close()
	}
}

// FindBuild turns a claude setting into a path: the installed build if it is empty, a download,
// or the file behind a launcher.
func FindBuild(ctx context.Context, client *fetch.Client, claude string) (string, error) {
	switch {
	case claude == "":
		return extract.Locate()
	case config.IsDownload(claude):
		return client.Build(ctx, claude)
	}
	return extract.Resolve(claude)
}

// NewProber returns a prober for a build that this machine can run.
func NewProber(build *extract.Build, path, cacheDir string) (*probe.Prober, error) {
	if build.OS() != runtime.GOOS {
		return nil, session.ErrCannotRun
	}
	identity, err := build.Identity()
	return probe.New(path, identity, cacheDir), err
}

func (in *inputs) openBuild() (b checkedBuild) {
	if !in.needsBuild() {
		return checkedBuild{err: errors.New("no step needs a build")}
	}
	claude := in.Config.Claude
	if !config.IsDownload(claude) {
		claude = in.Config.Path(claude)
	}
	path, err := FindBuild(in.ctx, in.Client, claude)
	if err == nil {
		b.path = path
		b.Build, err = extract.Open(path)
	}
	if err != nil {
		b.err, b.versionErr = err, err
		return b
	}
	b.version, b.versionErr = b.Version()
	if !in.probeIsOn() {
		b.noProbe = "turned off"
		return b
	}
	b.prober, err = NewProber(b.Build, path, in.Client.CacheDir)
	if err != nil {
		b.prober, b.noProbe = nil, "a build for "+b.OS()+" cannot run here"
		return b
	}
	b.prober.Runner.Mode = in.mode()
	return b
}

// mode is whose Claude Code the build plays.
func (in *inputs) mode() session.Mode {
	user := in.setup()
	return session.NewMode(cmp.Or(user.Mode.Provider, user.Mode.Plan), user.Variable)
}

func (in *inputs) probeIsOn() bool {
	return !in.NoProbe && (in.selected(stepname.Probe) || in.selected(stepname.Setup))
}

// version asks the running build if its file does not tell.
func (in *inputs) version() string {
	if b := in.build(); b.version != "" || b.prober == nil {
		return b.version
	}
	return in.probed().Version
}

func (in *inputs) noVersion(step string) outcome {
	cause := cmp.Or(in.build().versionErr, errors.New("it states none"))
	why := "the " + step + " step needs the build's version: " + cause.Error()
	return notChecked(step, why, "pass a whole build with --claude")
}
