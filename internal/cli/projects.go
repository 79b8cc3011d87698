package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) projectsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "projects",
		Short: a.lang.T("List the projects that jiyi knows"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			projects, err := api.ListProjects.Call(cmd.Context(), a.client, api.Nothing{})
			if err != nil {
				return err
			}
			return report(a, projects, a.printProjects)
		},
	}
	cmd.AddCommand(a.projectsMarkCommand(), a.projectsUnmarkCommand(), a.projectsSetCommand())
	return cmd
}

func (a *app) printProjects(projects []memory.ProjectSummary) {
	if len(projects) == 0 {
		fmt.Println(a.lang.T("No projects yet. One appears with its first session, or with `jiyi add`."))
		return
	}
	var t table
	t.add(bold(a.lang.T("Project")), bold(a.lang.T("Memories")), bold(a.lang.T("Sessions")), bold(a.lang.T("Last active")), bold(a.lang.T("Folder")))
	for _, p := range projects {
		name, folders, active := oneLine(p.Name), oneLine(strings.Join(p.Folders, ", ")), ""
		if p.Sealed {
			name += faint(" (" + a.lang.T("sealed") + ")")
		}
		if p.Missing {
			folders += faint(" (" + a.lang.T("gone") + ")")
		}
		if !p.LastActive.IsZero() {
			active = day(p.LastActive)
		}
		t.add(name, strconv.Itoa(p.Memories), strconv.Itoa(p.Sessions), active, folders)
	}
	t.print()
}

func (a *app) projectsMarkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mark",
		Short: a.lang.T("Make the folder a project's root: a package in a monorepo, or a tree outside git"),
		Args:  takes(cobra.NoArgs),
		RunE: askOfProject(a, api.MarkProject, func(p memory.Project) {
			fmt.Println(a.lang.T("Sessions in this folder and below it now belong to the project %s.", oneLine(p.Name)))
		}),
	}
}

func (a *app) projectsUnmarkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "unmark",
		Short: a.lang.T("Undo mark, and keep the project's memories"),
		Args:  takes(cobra.NoArgs),
		RunE: askOfProject(a, api.UnmarkProject, func(p memory.Project) {
			fmt.Println(a.lang.T("The project %s is no longer a marked root. It keeps its memories.", oneLine(p.Name)))
		}),
	}
}

func (a *app) projectsSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "set",
		Short:   a.lang.T("Rename or seal the project, or turn its capture on or off"),
		Example: "  jiyi projects set --name shop --sealed --capture=false",
		Args:    takes(cobra.NoArgs),
	}
	name := cmd.Flags().String("name", "", a.lang.T("its name"))
	sealed := cmd.Flags().Bool("sealed", false, a.lang.T("never read it from another project, nor share it"))
	capture := cmd.Flags().Bool("capture", true, a.lang.T("capture its sessions"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		var request api.ProjectUpdate
		if request.Project, err = a.folder(); err != nil {
			return err
		}
		if cmd.Flags().Changed("name") {
			request.Name = name
		}
		if cmd.Flags().Changed("sealed") {
			request.Sealed = sealed
		}
		if cmd.Flags().Changed("capture") {
			request.CaptureOff = new(!*capture)
		}
		project, err := api.UpdateProject.Call(cmd.Context(), a.client, request)
		if err != nil {
			return err
		}
		return report(a, project, func(p memory.Project) { fmt.Println(a.lang.T("Saved the project %s.", oneLine(p.Name))) })
	}
	return cmd
}
