package extract

import (
	"bytes"
	"debug/pe"
	"fmt"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
)

var (
	sourceVersion = lazy.Regexp(`// Version: (` + release.Pattern + `)`)
	imageVersion  = lazy.Regexp(`^` + release.Pattern + ` \(Claude Code\)$`)
)

// Version returns the build's version, such as 2.1.358.
func (b *Build) Version() (string, error) {
	if version := b.resourceVersion(); version != "" {
		return version, nil
	}
	p, err := b.payload()
	if err != nil {
		return "", err
	}
	if p.image.size > 0 {
		return b.versionInImage()
	}
	return b.versionInSource(p)
}

func (b *Build) versionInSource(p *payload) (string, error) {
	for _, m := range p.modules {
		head, err := b.read(region{m.contents.offset, min(m.contents.size, 4096)})
		if err != nil {
			return "", err
		}
		if match := sourceVersion().FindSubmatch(head); m.script && match != nil {
			return string(match[1]), nil
		}
	}
	return "", layoutError("no module states a version; the file may be half replaced")
}

func (b *Build) versionInImage() (string, error) {
	const suffix = " (Claude Code)"
	found, err := b.stringsWhere(func(text []byte) bool {
		return bytes.HasSuffix(text, []byte(suffix)) && imageVersion().Match(text)
	})
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", layoutError("no string states a version")
	}
	return strings.TrimSuffix(found[len(found)-1], suffix), nil
}

// resourceVersion reads VS_FIXEDFILEINFO, which a Windows build has whatever its payload's layout.
func (b *Build) resourceVersion() string {
	if b.OS() != "windows" {
		return ""
	}
	file, err := pe.NewFile(b.file)
	if err != nil {
		return ""
	}
	section := file.Section(".rsrc")
	if section == nil {
		return ""
	}
	resources, _ := b.read(region{int64(section.Offset), int64(section.Size)})
	_, info, found := bytes.Cut(resources, []byte("\xbd\x04\xef\xfe\x00\x00\x01\x00"))
	if !found {
		return ""
	}
	high, low := words(info).at(0), words(info).at(1)
	return fmt.Sprintf("%d.%d.%d", high>>16, high&0xffff, low>>16)
}
