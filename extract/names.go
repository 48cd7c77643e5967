package extract

// Names reports which of names are whole strings of the build. A hit shows only
// that the string exists, not that it still has an effect.
func (b *Build) Names(names []string) (map[string]bool, error) {
	found := make(map[string]bool, len(names))
	var starts [64][256]bool // by length and first byte, which spares nearly every lookup
	var lengths [64]bool
	for _, name := range names {
		if found[name] = false; name != "" {
			lengths[len(name)%64], starts[len(name)%64][name[0]] = true, true
		}
	}
	err := b.eachString(func(text []byte) {
		if len(text) == 0 || !lengths[len(text)%64] || !starts[len(text)%64][text[0]] {
			return
		}
		if _, wanted := found[string(text)]; wanted {
			found[string(text)] = true
		}
	})
	return found, err
}

// eachString visits every 8-bit string in the build's tables.
func (b *Build) eachString(visit func([]byte)) error {
	p, err := b.payload()
	if err != nil {
		return err
	}
	if p.image.size == 0 {
		return b.eachBytecodeString(p.stringTable, visit)
	}
	img, err := b.image()
	if err != nil {
		return err
	}
	names, err := img.readNames(b)
	if err != nil {
		return err
	}
	for _, table := range append(img.literals[:], names) {
		for _, p := range table {
			if !p.wide {
				visit(img.bytes(p))
			}
		}
	}
	return nil
}

// eachBytecodeString reads a count, then offsets to entries of (length, hash, characters).
func (b *Build) eachBytecodeString(table region, visit func([]byte)) error {
	const latin1 = 1 << 31
	data, err := b.read(table)
	if err != nil {
		return err
	}
	offsets := words(data)
	count := int(offsets.at(0))
	if count == 0 || count >= offsets.len() {
		return layoutError("the build has no string table")
	}
	for i := 1; i <= count; i++ {
		start := int64(offsets.at(i))
		if start+8 > table.size {
			return layoutError("a string lies outside the string table")
		}
		length := words(data[start:]).at(0)
		if end := start + 8 + int64(length&^latin1); length&latin1 != 0 && end <= table.size {
			visit(data[start+8 : end])
		}
	}
	return nil
}
