package views

import (
	"github.com/a-h/templ"

	"jiyi/core/memory"
)

// Delete is the former name of Forget.
//
// Deprecated: Use Forget.
const Delete = Forget

// Strays is the former name of Orphans.
//
// Deprecated: Use Orphans.
func Strays(orphans memory.Orphans) templ.Component { return Orphans(orphans) }
