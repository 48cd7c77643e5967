package extract

import (
	"bytes"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// textFromSource renders every template literal that starts with the marker (builds up to 2.1.337).
func (b *Build) textFromSource(p *payload, markers Markers) (Text, error) {
	holders, err := b.modulesHolding(p, []byte(markers.Start))
	if err != nil {
		return Text{}, err
	}
	var texts []Text
	for _, m := range holders {
		source, err := b.read(m.contents)
		if err != nil {
			return Text{}, err
		}
		s, err := b.parseSource(p, source)
		if err != nil {
			return Text{}, err
		}
		for _, literal := range s.literalsStarting(markers.Start) {
			text, err := s.render(literal)
			if err != nil {
				return Text{}, err
			}
			if endsWith(text.String(), markers.End) {
				texts = append(texts, text)
			}
		}
	}
	switch {
	case len(holders) == 0:
		if _, err := b.versionInSource(p); err != nil {
			return Text{}, err
		}
		return Text{}, missingMarker(markers.Start)
	case len(texts) == 0:
		return Text{}, fmt.Errorf("%w: no text runs from %q to %q", ErrNoMarker, markers.Start, markers.End)
	}
	for _, other := range texts[1:] {
		if other.String() != texts[0].String() {
			return Text{}, ErrAmbiguous
		}
	}
	return texts[0], nil
}

// modulesHolding searches all scripts, not just up to the first hit, so that a second copy is seen.
func (b *Build) modulesHolding(p *payload, marker []byte) ([]module, error) {
	holds := make([]bool, len(p.modules))
	workers := min(runtime.GOMAXPROCS(0), 4)
	var searching errgroup.Group
	for worker := range workers {
		searching.Go(func() (err error) {
			window := make([]byte, searchWindow+len(marker))
			for i := worker; i < len(p.modules) && err == nil; i += workers {
				if p.modules[i].script {
					holds[i], err = b.contains(p.modules[i].contents, marker, window)
				}
			}
			return err
		})
	}
	if err := searching.Wait(); err != nil {
		return nil, err
	}
	var holders []module
	for i, m := range p.modules {
		if holds[i] {
			holders = append(holders, m)
		}
	}
	return holders, nil
}

func (b *Build) contains(r region, marker, window []byte) (bool, error) {
	for done := int64(0); done < r.size; done += searchWindow {
		data, err := b.readInto(window, region{r.offset + done, min(int64(len(window)), r.size-done)})
		if err != nil {
			return false, err
		}
		if bytes.Contains(data, marker) {
			return true, nil
		}
	}
	return false, nil
}

func (b *Build) moduleNamed(p *payload, name string) (module, bool) {
	var buffer []byte
	for _, m := range p.modules {
		if m.script && m.name.size == int64(len(name)) {
			buffer, _ = b.readInto(buffer, m.name)
			if string(buffer) == name {
				return m, true
			}
		}
	}
	return module{}, false
}
