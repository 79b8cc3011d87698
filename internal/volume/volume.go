// Package volume tells whether a folder is a safe place for a database. SQLite relies on file
// locks and shared memory, and on nothing copying its files while it writes them.
package volume

import (
	"os"
	"path/filepath"
	"regexp"

	"jiyi/internal/i18n"
)

// Check returns an error for a folder on a network drive, or in one that a service syncs.
func Check(dir string) error {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	if isNetworkDrive(dir) {
		return i18n.Messagef("%s is on a network drive, where the database can be damaged.", dir)
	}
	for folder := dir; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if isSyncedFolder(folder) {
			return i18n.Messagef("%s seems to be synced by a cloud service, which can damage the database.", folder)
		}
	}
	return nil
}

var syncedNames = regexp.MustCompile(`^(?:Dropbox(?: \(.+\))?|OneDrive(?: - .+)?|Google Drive|My Drive|iCloud ?Drive|Mobile Documents|` +
	`CloudStorage|Nextcloud|ownCloud|pCloudDrive|SynologyDrive|Nutstore(?: Files)?|(?:我的)?坚果云|BaiduSyncdisk|百度网盘同步空间|WPS Cloud Files)$`)

// isSyncedFolder goes by the usual names of such folders, and by the files that services put in them.
func isSyncedFolder(folder string) bool {
	for _, marker := range []string{".dropbox.cache", ".stfolder", ".nextcloudsync.log", ".tmp.driveupload"} {
		if _, err := os.Lstat(filepath.Join(folder, marker)); err == nil {
			return true
		}
	}
	return syncedNames.MatchString(filepath.Base(folder))
}
