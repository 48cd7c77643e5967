package extract

import (
	"encoding/binary"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	// maxPiece is far above any real piece; strings may overlap, so the pool's size is no bound.
	maxPiece   = 1 << 20
	poolWindow = 64 << 10
)

// pool is the characters of an image's strings. It stays in the file: filling
// 15 MB of fresh memory takes longer than the rest of a scan.
type pool struct {
	build *Build
	region
}

// piece is a string in the pool. Its offset is in bytes and its length in characters.
type piece struct {
	offset, length uint32
	wide           bool
}

func (p piece) size() int64 {
	if p.wide {
		return 2 * int64(p.length)
	}
	return int64(p.length)
}

func (p piece) end() int64 { return int64(p.offset) + p.size() }

// table is a list of pieces. The short literals, which are most of a build's, stay packed as in the file.
type table struct {
	packed words
	pieces []piece
}

func (t *table) len() int { return t.packed.len() + len(t.pieces) }

func (t *table) at(i int) piece {
	if t.pieces != nil {
		return t.pieces[i]
	}
	word := binary.LittleEndian.Uint32(t.packed[4*i:])
	return piece{offset: word >> 7, length: word & 127}
}

// slot is a piece's position in a list of at most four tables.
type slot uint32

func slotOf(table, index int) slot { return slot(table<<30 | index) }
func (s slot) table() int          { return int(s >> 30) }
func (s slot) index() int          { return int(s &^ (3 << 30)) }

func (pl pool) text(p piece) (string, error) {
	data, err := pl.build.read(region{pl.offset + int64(p.offset), p.size()})
	if err != nil {
		return "", err
	}
	return p.decode(data), nil
}

func (p piece) decode(data []byte) string {
	decoder := charmap.ISO8859_1.NewDecoder()
	if p.wide {
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _ := decoder.Bytes(data) // both decoders replace what they cannot read
	return string(text)
}

// filter returns, in order, the pieces of at least minLength characters that keep
// accepts. It reads the pool once, a window at a time, and calls keep concurrently.
func (pl pool) filter(tables []table, minLength int, keep func(data []byte, p piece) bool) ([]slot, error) {
	windows, err := pl.byWindow(tables, minLength)
	if err != nil {
		return nil, err
	}
	kept := make([][]slot, min(runtime.GOMAXPROCS(0), 4))
	var reading errgroup.Group
	for worker := range kept {
		reading.Go(func() (err error) {
			data := make([]byte, 2*poolWindow)
			for i := worker; i < len(windows); i += len(kept) {
				start := int64(i) * poolWindow
				data, err = pl.build.readInto(data, region{pl.offset + start, max(windows[i].end-start, 0)})
				if err != nil {
					return err
				}
				for _, s := range windows[i].slots {
					if p := tables[s.table()].at(s.index()); keep(data[int64(p.offset)-start:p.end()-start], p) {
						kept[worker] = append(kept[worker], s)
					}
				}
			}
			return nil
		})
	}
	err = reading.Wait()
	all := slices.Concat(kept...)
	slices.Sort(all)
	return all, err
}

// window holds the pieces that start in one poolWindow of the pool.
type window struct {
	slots []slot
	end   int64 // of the piece that reaches furthest
}

// byWindow counts before it fills, as growing the lists would touch three times the memory.
func (pl pool) byWindow(tables []table, minLength int) ([]window, error) {
	windows := make([]window, pl.size/poolWindow+1)
	counts := make([]int, len(windows))
	for _, t := range tables {
		for index := range t.len() {
			p := t.at(index)
			if p.end() > pl.size {
				return nil, layoutError("a string lies outside the pool")
			}
			counts[p.offset/poolWindow]++
		}
	}
	for i, count := range counts {
		windows[i].slots = make([]slot, 0, count)
	}
	for number, t := range tables {
		for index := range t.len() {
			if p := t.at(index); int(p.length) >= minLength && p.length <= maxPiece {
				w := &windows[p.offset/poolWindow]
				w.slots, w.end = append(w.slots, slotOf(number, index)), max(w.end, p.end())
			}
		}
	}
	return windows, nil
}
