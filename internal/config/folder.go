package config

import (
	"os"

	"jiyi/core/memory"
)

// makeFolders makes the folders that a change of the file newly names. Choosing
// one is the only moment to do so: later, a missing one means a missing disk.
func (f *File) makeFolders(before, after document) error {
	for _, key := range Keys() {
		chosen := after.valueOf(key)
		if !key.Folder || chosen == before.valueOf(key) {
			continue
		}
		if err := os.MkdirAll(f.home.Resolve(chosen), 0o700); err != nil {
			return memory.Errorf(memory.Invalid, "%s cannot be %q, because that folder cannot be made (%w). Choose one that you can write to.", key.Name, chosen, err)
		}
	}
	return nil
}

func (d *document) valueOf(key Key) string {
	for _, e := range d.entries {
		if e.name == key.Name {
			return e.value
		}
	}
	return key.Default()
}
