// Package extract finds a Claude Code binary and reads its version and bundled texts from its string data. It never
// runs the file or reads its machine code, so it works on a build for any system.
//
// # How a text is held
//
// From 2.1.248 to 2.1.337 the workflow-authoring text is a JavaScript template, which is parsed and rendered with
// every switch off. From 2.1.339 it is unordered UTF-16 and Latin-1 pieces, which are cut by the tables below and
// ordered by an earlier text. Searching from the first words to the last would not do: in those builds that returns
// a fifth of the text and looks whole.
//
// # The layout
//
// Numbers are little-endian. The layout is the same in PE, ELF and Mach-O files.
//
// The payload ends at the last "\n---- Bun! ----\n", which a signature may follow. The 32 bytes before it hold a
// 64-bit size, the module table's offset and length, three more words and the flags. A module is 13 words: name,
// contents, four more ranges, then its encoding and loader. After the table come optional records in the order of
// their flags. Bit 7 points to the bytecode's string table, and bit 14 to the image.
//
// The image starts with "BUNAOT01", and has its format at byte 72 and its sections from byte 112. Formats 5 and 6 are
// known. Others are refused, because header offsets have moved between formats. These sections are read:
//
//	12  the ranges that references point to
//	13  the pool of characters, with no separators
//	15  short literals as offset<<7 | length, then references as flags<<24 | index, then hashes
//	17  identifiers and shared strings: 8 bytes each, or 24 with an address on Linux
//	22  at byte 12, the number of literals and references
//
// The version comes from the PE version resource, else from a module's "// Version:" comment, else from the one
// string that ends in "(Claude Code)".
package extract
