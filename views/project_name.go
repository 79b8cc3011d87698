package views

import (
	"context"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// projectName is the name of a project for people, which tells it from others of the
// same name. No id stands for all projects.
func projectName(ctx context.Context, id, name string) string {
	switch id {
	case "":
		return lang(ctx).T("All projects")
	case memory.Global:
		return lang(ctx).T("Global")
	}
	all := frame(ctx).Projects
	if i := slices.IndexFunc(all, func(p memory.Project) bool { return p.ID == id }); i >= 0 {
		return distinctName(all[i], all)
	}
	return name
}

// distinctName adds to a name that is shared the last part of the project's folder that
// differs from the others', or else the project's id.
func distinctName(p memory.Project, all []memory.Project) string {
	var namesakes [][]string
	for _, other := range all {
		if other.Name == p.Name && other.ID != p.ID {
			namesakes = append(namesakes, folderPartsFromEnd(other))
		}
	}
	if len(namesakes) == 0 {
		return p.Name
	}
	for i, part := range folderPartsFromEnd(p) {
		isShared := slices.ContainsFunc(namesakes, func(other []string) bool { return i < len(other) && other[i] == part })
		if !isShared && part != p.Name {
			return p.Name + " (" + part + ")"
		}
	}
	return p.Name + " (" + memory.ShortID(p.ID) + ")"
}

func folderPartsFromEnd(p memory.Project) []string {
	if len(p.Folders) == 0 {
		return nil
	}
	parts := strings.FieldsFunc(p.Folders[0], func(r rune) bool { return r == '/' || r == '\\' })
	slices.Reverse(parts)
	return parts
}

func projectIcon(id string) string {
	switch id {
	case "":
		return "boxes"
	case memory.Global:
		return "globe"
	}
	return "folder"
}
