package core

import (
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// checkSync gives the last result with each remote.
func (c *Core) checkSync(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "sync", Name: lang.T("Sync")}
	shares, err := c.sync.Shares()
	if err != nil {
		return unreadable(check, lang, err)
	}
	var checks []memory.Check
	for _, share := range slices.CompactFunc(shares, func(a, b memory.Share) bool { return a.Remote == b.Remote }) {
		switch {
		case share.Error != "":
			checks = append(checks, check.Warn(share.Remote+": "+share.Error,
				lang.T("Nothing is lost. Make `git ls-remote` reach it without asking, then run `jiyi sync`.")))
		case share.Synced.IsZero():
			checks = append(checks, check.Warn(lang.T("%s has not been synced yet.", share.Remote), lang.T("Run `jiyi sync`.")))
		default:
			checks = append(checks, check.Pass(share.Remote+": "+when(share.Synced)))
		}
	}
	return checks
}
