package project

import (
	"os"

	"jiyi/core/memory"
)

// PresentFolder returns the first of a project's folders that exists, or nothing.
func PresentFolder(p memory.Project) string {
	for _, folder := range p.Folders {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			return folder
		}
	}
	return ""
}
