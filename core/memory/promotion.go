package memory

import "jiyi/internal/i18n"

// Promotion is the change that puts a memory into an agent's instruction file.
type Promotion struct {
	Agent    Agent  `json:"agent"` // that loads the file
	Path     string `json:"path"`
	Context  string `json:"context"`        // the file's last lines
	Addition string `json:"addition"`       // what follows them; empty if the file says it already
	Seal     string `json:"seal,omitempty"` // names exactly this change, for making it
	Written  bool   `json:"written"`
}

// Outcome says for people the promotion's status.
func (p Promotion) Outcome(lang i18n.Lang) string {
	switch {
	case p.Addition == "":
		return lang.T("%s says this already.", p.Path)
	case p.Written:
		return lang.T("Added to %s. While it is in that file, jiyi does not inject it.", p.Path)
	}
	return lang.T("Nothing was changed.")
}
