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
		return CheckKey(os.Getenv("JIYI_API_KEY"))
	}
	if err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", ExposedKey
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", ExposedKey
	}
	return CheckKey(string(data))
}

func (o openAI) key() (string, error) {
	if o.unsavedKey != "" {
		return CheckKey(o.unsavedKey)
	}
	return readKey(o.keyFile)
}

// WithKey returns a client that ignores the key file, and uses a key that is not saved
// yet, if one is given. A client that takes no key is returned as it is.
func WithKey(client Client, key string) Client {
	if o, takesKey := client.(openAI); takesKey {
		o.keyFile, o.unsavedKey = "", key
		return o
	}
	return client
}

// CheckKey returns the key in a text, or BadKey if it cannot be sent in a header.
func CheckKey(text string) (string, error) {
	key := strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return "", BadKey
	}
	return key, nil
}
