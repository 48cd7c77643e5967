package followup

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reverify/fetch"
	"reverify/internal/base/plural"
	"reverify/internal/base/textfile"
	"reverify/internal/setup"
	"reverify/internal/setup/versionline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Stamping is what bringing the version lines up to a run's build would change.
type Stamping struct {
	// Files names those that change.
	Files []string
	Diff  string
	// Untouched describes each line that would still name an old version, and OnTheWeb has the pages that cannot be edited.
	Untouched, OnTheWeb []string
	// Refusal says why the files cannot yet claim to be checked against the build, and what to do.
	Refusal string

	stamps []stamp
}

// Stamping writes nothing.
func (p Project) Stamping(run lastrun.Run, date string) (Stamping, error) {
	version, s := run.Report.Version, Stamping{Refusal: refusal(run)}
	if version == "" || len(p.Config.Versions) == 0 {
		return s, errors.New("this needs patterns under versions in the config, and a run on a build")
	}
	var all []stamp
	for _, line := range p.Config.Versions {
		var err error
		if fetch.IsURL(line.File) {
			s.OnTheWeb = append(s.OnTheWeb, line.File)
		} else if all, err = withLine(all, line.File, p.Config.Path(line.File), line.Pattern, version, date); err != nil {
			return s, err
		}
	}
	user := p.setup()
	s.Untouched = untouched(all, user.Files, version)
	for _, each := range all {
		if each.updated == each.file.Raw {
			continue
		}
		before, after := each.file.Text(), strings.ReplaceAll(each.updated, "\r\n", "\n")
		diff, err := udiff.ToUnified(each.name, each.name, before, udiff.Strings(before, after), 0)
		if err != nil {
			return s, err
		}
		s.Files, s.Diff, s.stamps = append(s.Files, each.name), s.Diff+user.Gate.Text(diff), append(s.stamps, each)
	}
	return s, nil
}

func refusal(run lastrun.Run) string {
	switch open := Open(run); {
	case len(open) > 0:
		return fmt.Sprintf("the last run has %s open:\n%sFix what is wrong and run again, "+
			"`reverify accept` what needs no edit", plural.Count(len(open), "result"), List(open))
	case run.Partial:
		return "the last run left out some steps; run them all"
	case run.Sources.NoProbe:
		return "the last run did not start the build; run without --no-probe"
	case run.IsDowngrade() && !run.Accepted:
		return "the last run was on a downgrade; accept it with `reverify accept --downgrade`"
	}
	return ""
}

// HasStaleVersionLines reports whether a run found one that names another version.
func HasStaleVersionLines(run lastrun.Run) bool {
	return slices.ContainsFunc(run.Report.Results, func(r reports.Result) bool {
		return r.Step == stepname.Versions && r.Status.IsFinding()
	})
}

// Save replaces each file under each of its paths, as replacing it parts a hard link from the others.
func (s Stamping) Save() (err error) {
	for _, each := range s.stamps {
		for _, path := range each.paths {
			each.file.Path = path
			err = errors.Join(err, each.file.Save(each.updated))
		}
	}
	return err
}

// stamp is a file with its version lines brought up to date.
type stamp struct {
	name    string
	updated string
	file    textfile.File
	info    os.FileInfo
	// paths has each way in which the config reaches the file: through a link, or in other capitals.
	paths []string
	// replaced has the version lines as they were.
	replaced []versionline.Line
}

// withLine sets one more version line, in a file that stamps may have already.
func withLine(stamps []stamp, name, path, words, version, date string) ([]stamp, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	info, statErr := os.Stat(path)
	pattern, patternErr := versionline.Compile(words)
	if err := errors.Join(statErr, patternErr); err != nil {
		return nil, err
	}
	found, matches := pattern.Find(file.Raw)
	if !matches {
		return nil, fmt.Errorf("no line of %s matches %q; restore the line or correct the pattern", name, words)
	}
	i := indexOf(stamps, info)
	if i < 0 {
		i, stamps = len(stamps), append(stamps, stamp{name: name, updated: file.Raw, file: file, info: info})
	}
	s := &stamps[i]
	if !slices.Contains(s.paths, path) {
		s.paths = append(s.paths, path)
	}
	if found.Version != version {
		s.updated, s.replaced = pattern.Update(s.updated, version, date), append(s.replaced, found)
	}
	return stamps, nil
}

// untouched describes each line, of the stamped files and the setup's others, that still names an old version.
func untouched(stamps []stamp, others []setup.File, version string) []string {
	var old, remarks []string
	for _, stamp := range stamps {
		for _, line := range stamp.replaced {
			old = append(old, line.Version)
		}
	}
	remark := func(name, text string, replaced []versionline.Line) {
		for _, mention := range versionline.Left(text, replaced, old, version) {
			says := "says "
			if mention.Updated {
				says = "gets " + version + ", but also says "
			}
			says += strings.Join(mention.Versions, ", ")
			remarks = append(remarks, fmt.Sprintf("%s:%d %s", name, mention.Number, says))
		}
	}
	for _, stamp := range stamps {
		remark(stamp.name, stamp.updated, stamp.replaced)
	}
	for _, file := range others {
		info, err := os.Stat(file.Path)
		if err == nil && indexOf(stamps, info) < 0 {
			remark(file.Name, strings.Join(file.Lines, "\n"), nil)
		}
	}
	return remarks
}

func indexOf(stamps []stamp, info os.FileInfo) int {
	return slices.IndexFunc(stamps, func(s stamp) bool { return os.SameFile(s.info, info) })
}
