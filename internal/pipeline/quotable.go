package pipeline

import (
	"slices"
	"strings"

	"reverify/internal/base/textfile"
	"reverify/internal/secret"
	"reverify/internal/setup"
)

// quotable is the setup, with the overrides and the files of version lines that lie outside it.
func (in *inputs) quotable() setup.Setup {
	user := in.setup()
	user.Files = slices.Clone(user.Files)
	add := func(name string) {
		if _, isRead := user.FileNamed(name); !isRead {
			text, _ := textfile.Read(in.Config.Path(name)) // the file's own step tells why it cannot be read
			file := setup.File{Source: setup.Source{Name: name}}
			for line := range strings.SplitSeq(text, "\n") {
				file.Lines = append(file.Lines, secret.Line(line))
			}
			user.Files = append(user.Files, file)
		}
	}
	for _, o := range in.Config.Overrides {
		add(o.File)
	}
	for _, v := range in.Config.Versions {
		add(v.File)
	}
	return user
}
