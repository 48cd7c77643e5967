// Package fakebuild writes small made-up binaries in the layouts of real builds, for the demo and the tests.
package fakebuild

import (
	"encoding/binary"
	"runtime"
	"slices"
	"unicode/utf16"
)

// Module is one script of a build with source.
type Module struct{ Name, Source string }

const (
	flagStringTable = 1 << 7
	flagImage       = 1 << 14
)

func words(to []byte, values ...int) []byte {
	for _, value := range values {
		to = binary.LittleEndian.AppendUint32(to, uint32(value))
	}
	return to
}

// container appends the modules and one table to a stand-in for the runtime.
func container(modules []Module, flag int, table []byte) []byte {
	payload := slices.Clone(table)
	var records []byte
	for _, m := range modules {
		records = words(records, len(payload), len(m.Name), len(payload)+len(m.Name), len(m.Source))
		records = words(records, 0, 0, 0, 0, 0, 0, 0, 0, 0x0101)
		payload = append(payload, m.Name+m.Source...)
	}
	tableAt := len(payload)
	payload = words(append(payload, records...), 0, len(table))
	payload = words(payload, len(payload), 0, tableAt, len(records), 0, 0, 0, flag)
	magic := "MZ" // always another system's, so that nothing tries to run it
	if runtime.GOOS == "windows" {
		magic = "\x7fELF"
	}
	const trailer = "\n---- Bun! ----\n"
	return slices.Concat([]byte(magic+" made-up build"+trailer), make([]byte, 4096), payload, []byte(trailer))
}

// Source returns a build that holds JavaScript, with names in its string table.
func Source(version string, names []string, modules ...Module) []byte {
	names = append([]string{"main"}, names...)
	table := words(nil, len(names))
	var entries []byte
	for _, name := range names {
		table = words(table, 4+4*len(names)+len(entries))
		entries = append(binary.LittleEndian.AppendUint32(entries, uint32(len(name))|1<<31), "hash"+name...)
	}
	modules = append([]Module{{"main.js", "// Version: " + version + "\n"}}, modules...)
	return container(modules, flagStringTable, append(table, entries...))
}

// Image returns a build without source, whose literal tables hold the strings in the order given.
func Image(version string, format int, literals ...string) []byte {
	var pool, short, references, ranges []byte
	for _, literal := range append([]string{version + " (Claude Code)"}, literals...) {
		units := utf16.Encode([]rune(literal))
		offset, flags := len(pool), 0x08
		if slices.Max(append(units, 0)) > 0xff {
			flags |= 0x01
		}
		for _, unit := range units {
			pool = append(pool, byte(unit))
			if flags&0x01 != 0 {
				pool = append(pool, byte(unit>>8))
			}
		}
		if flags&0x01 == 0 && len(units) < 128 {
			short = words(short, offset<<7|len(units))
			continue
		}
		references, ranges = words(references, flags<<24|len(ranges)/4), words(ranges, 0, offset, len(units))
	}
	references = words(references, 0) // a reference to a name, which is not a literal
	sections := map[int][]byte{
		12: ranges, 13: pool, 15: slices.Concat(short, references, make([]byte, len(short))),
		22: words(nil, 0, 0, 0, (len(short)+len(references))/4),
	}
	const sectionCount = 27
	header := words(append([]byte("BUNAOT01"), make([]byte, 64)...), format, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	var body []byte
	for i := range sectionCount {
		header = words(header, 112+8*sectionCount+len(body), len(sections[i]))
		body = append(body, sections[i]...)
	}
	return container([]Module{{"main.js", ""}}, flagImage, append(header, body...))
}
