package store

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns a text in the form in which Holding compares it: with the case of
// every script folded, in Unicode's NFKC form, and with white space as single spaces.
func Fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
	}
	return strings.Join(strings.Fields(strings.ToLower(text)), " ")
}

// Holding returns the records that contain one of the texts, as Fold gives them.
func (s *Store) Holding(texts ...string) (Selection, error) {
	return s.holding(texts, func(string) dbx.Expression { return nil })
}

// HoldingInSessions is Holding among the records that came from some sessions.
func (s *Store) HoldingInSessions(sessions []string, texts ...string) (Selection, error) {
	return s.holding(texts, func(sessionColumn string) dbx.Expression {
		return dbx.NewExp(sessionColumn+" IN (SELECT value FROM json_each({:sessions}))",
			dbx.Params{"sessions": types.JSONArray[string](sessions).String()})
	})
}

func (s *Store) holding(texts []string, scope func(sessionColumn string) dbx.Expression) (found Selection, err error) {
	if len(texts) == 0 {
		return found, nil
	}
	folded := make([]string, len(texts))
	for i, text := range texts {
		folded[i] = Fold(text)
	}
	for _, t := range []struct {
		ids            *[]string
		table, session string
		columns, lists []string
	}{
		{&found.Memories, "memories", "session", []string{"title", "body", "quote", "ref"}, []string{"keywords", "files"}},
		{
			&found.Versions, "versions", "(SELECT session FROM memories WHERE id = versions.memory)",
			[]string{"snapshot ->> 'title'", "snapshot ->> 'body'", "snapshot ->> 'quote'"},
			[]string{"snapshot, '$.keywords'", "snapshot, '$.files'"},
		},
		{&found.Exchanges, "exchanges", "session", []string{"prompt", "answer", "rejected"}, []string{"notes", "files", "errors", "tasks", "failures"}},
		{&found.Injections, "injections", "session", []string{"prompt"}, nil},
		{&found.Sessions, "sessions", "id", []string{"title"}, nil},
	} {
		query := s.reader().Select("id", joinedText(t.columns, t.lists)).From(t.table).Where(scope(t.session))
		if *t.ids, err = idsContaining(query, folded); err != nil {
			return found, err
		}
	}
	return found, nil
}

// joinedText is the SQL for some columns and the strings in some JSON lists, as one
// text. A control character separates them, so that no match spans two.
func joinedText(columns, lists []string) string {
	parts := slices.Clone(columns)
	for _, list := range lists {
		parts = append(parts, "(SELECT group_concat(atom, char(31)) FROM json_tree("+list+") WHERE type = 'text')")
	}
	return "concat_ws(char(31), " + strings.Join(parts, ", ") + ")"
}

// idsContaining runs a query for ids and texts, and returns the ids of the texts that
// contain one of the folded ones. SQLite itself folds only ASCII.
func idsContaining(query *dbx.SelectQuery, folded []string) (ids []string, err error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id, text string
		if err := rows.Scan(&id, &text); err != nil {
			return nil, err
		}
		text = Fold(text)
		if slices.ContainsFunc(folded, func(part string) bool { return strings.Contains(text, part) }) {
			ids = append(ids, id)
		}
	}
	return ids, rows.Err()
}
