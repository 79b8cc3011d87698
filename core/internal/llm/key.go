package llm

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"unicode"
)

// readKey returns the key in the file, or else in JIYI_API_KEY. The file comes
// first, as the server's environment is that of whoever started it. A local
// endpoint needs neither.
func readKey(path string) (string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return checkedKey(os.Getenv("JIYI_API_KEY"))
	}
	if err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", ExposedKey
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", ExposedKey
	}
	return checkedKey(string(data))
}

func checkedKey(text string) (string, error) {
	key := strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return "", BadKey
	}
	return key, nil
}
