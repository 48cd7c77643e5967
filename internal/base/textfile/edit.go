package textfile

import "github.com/aymanbagabas/go-udiff"

// Edit is a file as it is and as it would be.
type Edit struct {
	// Name is what the user calls the file.
	Name string
	File File
	Raw  string
}

// Changed reports whether more than line ends would change.
func (e Edit) Changed() bool { return e.File.Text() != File{Raw: e.Raw}.Text() }

// Diff has only the lines that change, as their neighbours may hold secrets.
func (e Edit) Diff() string {
	old := e.File.Text()
	diff, _ := udiff.ToUnified("a/"+e.Name, "b/"+e.Name, old, udiff.Lines(old, File{Raw: e.Raw}.Text()), 0) // the edits are those of old
	return diff
}

// Save replaces the file, keeping its encoding and any link to it.
func (e Edit) Save() error { return e.File.Save(e.Raw) }
