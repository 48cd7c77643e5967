package extract

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// payload is the container that Bun appends to its runtime; the package comment has the layout.
type payload struct {
	modules     []module
	stringTable region // of the bytecode, in builds with source
	image       region // in builds compiled ahead of time
}

type module struct {
	name, contents region
	script         bool
}

const (
	trailer      = "\n---- Bun! ----\n"
	headerSize   = 32
	moduleWords  = 13
	scriptLoader = 1
	// Signatures and section tables follow the trailer by up to 1.2 MB in real builds.
	maxAfterTrailer = 32 << 20
	searchWindow    = 64 << 10
)

const (
	flagModuleWords = 1 << 5
	flagRecords     = 1 << 6
	flagStringTable = 1 << 7
	flagWord        = 1 << 8
	flagsUnread     = 0x1f << 9
	flagImage       = 1 << 14
)

func (b *Build) readPayload() (*payload, error) {
	at, err := b.findTrailer()
	if err != nil {
		return nil, err
	}
	header, err := b.read(region{at - headerSize, headerSize})
	if err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(header)
	if size > uint64(at-headerSize) {
		return nil, layoutError("the payload is larger than the file, which may be cut short or half replaced")
	}
	base := at - headerSize - int64(size)
	table, flags := words(header).region(2, base), words(header).at(7)
	if table.size == 0 || table.size%(4*moduleWords) != 0 || table.offset+table.size > at {
		return nil, layoutError("the module table is malformed; the file may be cut short or half replaced")
	}
	data, err := b.read(region{table.offset, min(at-table.offset, table.size+(4<<20))})
	if err != nil {
		return nil, err
	}
	records, count := words(data), int(table.size/(4*moduleWords))
	p := &payload{modules: make([]module, count)}
	for i := range p.modules {
		first := i * moduleWords
		loader := records.at(first+12) >> 8 & 0xff
		p.modules[i] = module{records.region(first, base), records.region(first+2, base), loader == scriptLoader}
	}
	return p, p.readOptionalRecords(records[table.size:], flags, base)
}

// readOptionalRecords walks the records after the module table, which come in the order of their flags.
func (p *payload) readOptionalRecords(records words, flags uint32, base int64) error {
	next := 0
	if flags&flagModuleWords != 0 {
		next += len(p.modules)
	}
	if flags&flagRecords != 0 {
		next += 1 + 3*int(records.at(next))
	}
	if flags&flagStringTable != 0 {
		p.stringTable = records.region(next, base)
		next += 2
	}
	if flags&flagWord != 0 {
		next++
	}
	if flags&flagImage != 0 {
		if flags&flagsUnread != 0 {
			return layoutError("flag %d hides where the image is", bits.TrailingZeros32(flags&flagsUnread))
		}
		p.image = records.region(next, base)
		if p.image.size == 0 {
			return layoutError("the image is empty")
		}
	}
	return nil
}

// findTrailer returns the offset of the last trailer; the runtime holds an earlier decoy.
func (b *Build) findTrailer() (int64, error) {
	var window []byte
	for end := b.info.Size(); end > 0 && b.info.Size()-end < maxAfterTrailer; end -= searchWindow {
		start := max(end-searchWindow-int64(len(trailer)), 0)
		var err error
		if window, err = b.readInto(window, region{start, end - start}); err != nil {
			return 0, err
		}
		if bytes.Contains(window, []byte(trailer)) {
			return start + int64(bytes.LastIndex(window, []byte(trailer))), nil
		}
	}
	return 0, layoutError("no payload at the end of %s; it is cut short, or is not Claude Code", b.file.Name())
}
