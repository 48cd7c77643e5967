package baseline

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"reverify/internal/base/textfile"
)

// Merged is what rebase has written into an override since the baseline. It lies beside the baseline and goes
// into git with the override, so that a fresh clone too can tell merged words from the user's own.
type Merged struct {
	// Base is the ID of the accepted text. The record counts only for that one.
	Base    string `json:"base"`
	Version string `json:"version"`
	// Lines is the accepted text with the written changes in it, and its unread parts marked.
	Lines []string `json:"lines"`
	// Before has a hash for each way in which the override differed from Lines until it was rebased.
	Before []string `json:"before,omitempty"`
	// Conflicts has a hash for each change that was written between conflict markers, and may have been turned down.
	Conflicts []string `json:"conflicts,omitempty"`
	// Earlier is what Lines was before a later rebase with conflicts. A change that is turned down goes back to that.
	Earlier []string `json:"earlier,omitempty"`
}

// MergedPath returns the file that holds the Merged of each skill.
func (f File) MergedPath() string {
	dir, name := filepath.Split(f.Path())
	return dir + "merged" + strings.TrimPrefix(name, "baseline")
}

// LoadMerged returns the zero Merged if nothing was rebased since accepted was.
func (f File) LoadMerged(skill string, accepted Text) (Merged, error) {
	all, err := f.readMerged()
	if all[skill].Base != accepted.ID() {
		return Merged{}, err
	}
	return all[skill], nil
}

// SaveMerged replaces the record of one skill.
func (f File) SaveMerged(skill string, merged Merged) error {
	all, err := f.readMerged()
	if err != nil {
		return err
	}
	all[skill] = merged
	return textfile.WriteJSON(f.MergedPath(), all)
}

// PruneMerged deletes the records that were not made on one of the accepted texts.
func (f File) PruneMerged(accepted map[string]Text) error {
	all, err := f.readMerged()
	if err != nil || len(all) == 0 {
		return err
	}
	maps.DeleteFunc(all, func(skill string, merged Merged) bool { return merged.Base != accepted[skill].ID() })
	if len(all) == 0 {
		return os.Remove(f.MergedPath())
	}
	return textfile.WriteJSON(f.MergedPath(), all)
}

func (f File) readMerged() (map[string]Merged, error) {
	path, all := f.MergedPath(), map[string]Merged{}
	if err := textfile.ReadJSON(path, &all); err != nil || all == nil {
		return nil, fmt.Errorf("%s is damaged or locked; restore it from git, or delete it and check the last rebase by hand", path)
	}
	return all, nil
}
