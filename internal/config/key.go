package config

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Type is the sort of value that a key takes.
type Type string

// The types of a key.
const (
	Bool   Type = "bool"
	Int    Type = "int"
	Text   Type = "text"
	URL    Type = "url"
	JSON   Type = "json" // an object of request fields
	Choice Type = "choice"
)

// Key describes one setting.
type Key struct {
	Name     string // such as "recall.strictness"
	Type     Type
	Min, Max int      // of an Int, inclusive
	Choices  []string // of a Choice
	Optional bool     // a Text, URL or JSON may be empty
	Folder   bool     // a Text names a folder of this machine

	help i18n.Message
	// The setting's place in a Config. The one that suits Type is set.
	flag   *bool
	number *int
	text   *string
}

// KeyError is the refusal of one key's value.
type KeyError struct {
	Key string
	Err error
}

func (e KeyError) Error() string { return e.Err.Error() }
func (e KeyError) Unwrap() error { return e.Err }

// Help says in one line what the setting does.
func (k Key) Help(lang i18n.Lang) string { return lang.Error(k.help) }

// Default returns the value that holds when the file gives none.
func (k Key) Default() string {
	value, _ := Default().Get(k.Name)
	return value
}

// Validate returns an Invalid error for a value that the key does not take.
func (k Key) Validate(value string) error {
	return new(Config).Set(k.Name, value)
}

func (k Key) get() string {
	switch k.Type {
	case Bool:
		return strconv.FormatBool(*k.flag)
	case Int:
		return strconv.Itoa(*k.number)
	}
	return *k.text
}

func (k Key) set(value string) error {
	value = strings.TrimSpace(value)
	// A Chinese input method types full-width letters and digits.
	word := strings.ToLower(width.Fold.String(value))
	switch k.Type {
	case Bool:
		return k.setFlag(word)
	case Int:
		return k.setNumber(word)
	case Choice:
		return k.setText(word)
	case JSON:
		return k.setJSON(value)
	}
	return k.setText(value)
}

func (k Key) setFlag(value string) error {
	switch value {
	case "true", "on", "yes", "1":
		*k.flag = true
	case "false", "off", "no", "0":
		*k.flag = false
	default:
		return memory.Errorf(memory.Invalid, "%s cannot be %q. Use true or false.", k.Name, value)
	}
	return nil
}

func (k Key) setNumber(value string) error {
	n, err := strconv.Atoi(strings.ReplaceAll(value, "_", ""))
	if err != nil || n < k.Min || n > k.Max {
		return memory.Errorf(memory.Invalid, "%s cannot be %q. Use a whole number from %d to %d.", k.Name, value, k.Min, k.Max)
	}
	*k.number = n
	return nil
}

func (k Key) setText(value string) error {
	switch {
	case k.Type == Choice && !slices.Contains(k.Choices, value):
		return memory.Errorf(memory.Invalid, "%s cannot be %q. Use one of: %s.", k.Name, value, strings.Join(k.Choices, ", "))
	case value == "" && !k.Optional:
		return memory.Errorf(memory.Invalid, "%s cannot be empty. Its default is %q.", k.Name, k.Default())
	case !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		return memory.Errorf(memory.Invalid, "%s cannot be %q. Use one line of plain text, and put a path with backslashes in single quotes.", k.Name, value)
	case k.Type == URL && value != "" && !isWebAddress(value):
		return memory.Errorf(memory.Invalid, "%s cannot be %q. Use an address that starts with http:// or https://.", k.Name, value)
	}
	*k.text = value
	return nil
}

func (k Key) setJSON(value string) error {
	if value == "" {
		return k.setText(value)
	}
	var fields map[string]json.RawMessage
	var oneLine bytes.Buffer
	if json.Unmarshal([]byte(value), &fields) != nil || fields == nil || json.Compact(&oneLine, []byte(value)) != nil {
		return jsonError(k.Name)
	}
	for _, name := range []string{"model", "messages", "stream"} {
		if _, found := fields[name]; found {
			return memory.Errorf(memory.Invalid, "%s cannot hold %q, which jiyi decides itself. Remove that field.", k.Name, name)
		}
	}
	return k.setText(oneLine.String())
}

func jsonError(name string) error {
	return memory.Errorf(memory.Invalid, "%s takes a JSON object in single quotes, such as '{\"enable_thinking\":false}'.", name)
}

func isWebAddress(value string) bool {
	address, err := url.Parse(value)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

// literal returns the value as it is written in TOML.
func (k Key) literal() string {
	if k.text == nil {
		return k.get()
	}
	return strconv.Quote(*k.text) // without control characters, Go's escapes are TOML's
}
