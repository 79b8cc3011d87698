// Package i18n translates what jiyi says to people.
//
// Messages are written in English where they are used. The files in zh map each
// one to Chinese, and a test fails for any that is missing or no longer used.
package i18n

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// Lang is a language that jiyi speaks.
type Lang string

// The languages.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Parse picks the language for a locale name or an Accept-Language header.
func Parse(preferences string) Lang {
	for tag := range strings.SplitSeq(strings.ToLower(preferences), ",") {
		for _, lang := range []Lang{English, Chinese} {
			if strings.HasPrefix(strings.TrimSpace(tag), string(lang)) {
				return lang
			}
		}
	}
	return English
}

// FromEnv returns the language of the process's locale.
func FromEnv() Lang {
	return Parse(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}

type contextKey struct{}

// WithLang returns a context whose reader speaks lang.
func WithLang(ctx context.Context, lang Lang) context.Context {
	return context.WithValue(ctx, contextKey{}, lang)
}

// Of returns the context's language, English by default.
func Of(ctx context.Context) Lang {
	lang, _ := ctx.Value(contextKey{}).(Lang)
	return cmp.Or(lang, English)
}

// T translates a format and fills it in.
func (l Lang) T(format string, args ...any) string {
	return Messagef(format, args...).in(l)
}

// N is T for a count, whose English has a singular and a plural. The plural is
// the catalog's key, and both hold one %d.
func (l Lang) N(n int, one, many string) string {
	if n == 1 && l != Chinese {
		return fmt.Sprintf(one, n)
	}
	return fmt.Sprintf(l.lookUp(many), n)
}

func (l Lang) lookUp(format string) string {
	if l != Chinese {
		return format
	}
	return cmp.Or(chinese()[format], format)
}

//go:embed zh/*.toml
var catalogs embed.FS

// chinese is read on first use, so that hooks do not pay for it.
var chinese = sync.OnceValue(func() map[string]string {
	messages := map[string]string{}
	names, _ := fs.Glob(catalogs, "zh/*.toml")
	for _, name := range names {
		data, _ := catalogs.ReadFile(name)
		if err := toml.Unmarshal(data, &messages); err != nil {
			panic(fmt.Errorf("embedded catalog %s: %w", name, err))
		}
	}
	return messages
})
