package tidy

import (
	"strings"
	"sync"
	"time"

	"jiyi/core/internal/compare"
	"jiyi/core/memory"
)

// statementCache holds parsed memories for a few seconds. Each new memory of a long transcript
// is compared with the same earlier ones, and parsing those would take most of the time.
var statementCache struct {
	sync.Mutex
	byText map[string]compare.Statement // nil while it is empty
}

// cachedEntryOf is entryOf, with the statement from the cache if it is there.
func cachedEntryOf(m memory.Memory) *entry {
	const maxCached, maxAge = 1000, 3 * time.Second
	key := m.Text() + "\x00" + strings.Join(m.Keywords, "\x00")
	statementCache.Lock()
	defer statementCache.Unlock()
	if statementCache.byText == nil {
		statementCache.byText = map[string]compare.Statement{}
		time.AfterFunc(maxAge, emptyStatementCache)
	}
	statement, cached := statementCache.byText[key]
	if !cached {
		if statement = statementOf(m); len(statementCache.byText) < maxCached {
			statementCache.byText[key] = statement
		}
	}
	return &entry{Memory: m, statement: statement}
}

func emptyStatementCache() {
	statementCache.Lock()
	defer statementCache.Unlock()
	statementCache.byText = nil
}
