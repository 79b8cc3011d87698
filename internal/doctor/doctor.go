// Package doctor checks what surrounds the store: the agents' settings, the
// config file and the data folder. None of it needs a server.
package doctor

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
	"jiyi/internal/volume"
)

// Local returns the checks that need no server, for sessions in a folder or, for "", in any.
func Local(lang i18n.Lang, home config.Home, folder string) []memory.Check {
	return slices.Concat(checkAgents(lang, home, folder), []memory.Check{checkConfig(lang, home), checkFolder(lang, home)}, checkStorage(lang, home), checkConnection(lang, home))
}

func checkConfig(lang i18n.Lang, home config.Home) memory.Check {
	check, file := memory.Check{ID: "config", Name: lang.T("Settings")}, config.Open(home)
	if _, err := file.Load(); err != nil {
		return check.Fail(lang.Error(err), lang.T("Correct %s, or delete it to go back to the defaults.", file.Path()))
	}
	var unknown []string
	for _, err := range file.Unknown() {
		unknown = append(unknown, lang.Error(err))
	}
	if len(unknown) > 0 {
		return check.Warn(strings.Join(unknown, " "), lang.T("Correct or remove those lines."))
	}
	return check.Pass(file.Path())
}

func checkFolder(lang i18n.Lang, home config.Home) memory.Check {
	check := memory.Check{ID: "data_folder", Name: lang.T("Data folder")}
	if err := home.CheckWritable(); err != nil {
		return check.Fail(lang.Error(err), lang.T("Free some disk space, and make %s yours to write.", home)+" "+
			lang.T("If a session is missing afterwards, run `jiyi import --from transcripts`."))
	}
	const others fs.FileMode = 0o077
	if info, err := os.Stat(string(home)); err == nil && info.Mode()&others != 0 && runtime.GOOS != "windows" {
		return check.Warn(lang.T("Other users can look into %s.", home), lang.T("Run chmod 700 on it."))
	}
	return check.Pass(string(home))
}

// checkStorage warns of a database in a place that can damage it.
func checkStorage(lang i18n.Lang, home config.Home) []memory.Check {
	settings, _ := config.Open(home).Load() // checkConfig reports the error
	err := volume.Check(home.Resolve(settings.Storage.Path))
	if err == nil {
		return nil
	}
	return []memory.Check{memory.Check{ID: "storage", Name: lang.T("Store")}.Warn(lang.Error(err),
		lang.T("Set storage.path to a folder on a local disk. Such a place suits backup.dir, and `jiyi sync` shares memories between machines."))}
}
