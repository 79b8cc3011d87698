package embeddings

import "testing"

func TestTheLibraryNeedsMacOS14(t *testing.T) {
	for version, runs := range map[string]bool{"": true, "10.16": false, "13.7.1": false, "14.0": true, "26": true} {
		if err := checkMacOS(version); (err == nil) != runs {
			t.Errorf("macOS %q: %v", version, err)
		}
	}
}
