package volume

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSyncedFoldersAreRecognised(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, "shared", ".stfolder"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, synced := range map[string]bool{
		"Dropbox/jiyi": true, "OneDrive - Shop/a/b": true, "我的坚果云": true, "Library/CloudStorage/any": true, "shared/jiyi": true,
		"vault/jiyi": false, "src/dropbox-client": false,
	} {
		if err := Check(filepath.Join(root, name)); (err != nil) != synced {
			t.Errorf("%s: %v", name, err)
		}
	}
}
