package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

type exchangeRow struct {
	memory.Exchange
	Notes, Files, Errors types.JSONArray[string]
	Tasks                types.JSONArray[memory.Task]
	Failures             types.JSONArray[memory.Failure]
	Created              types.DateTime
}

func (exchangeRow) TableName() string { return "exchanges" }

func (r exchangeRow) record() memory.Exchange {
	e := r.Exchange
	e.Notes, e.Files, e.Errors, e.Created = list(r.Notes), list(r.Files), list(r.Errors), r.Created.Time()
	if len(r.Tasks) > 0 {
		e.Tasks = r.Tasks
	}
	if len(r.Failures) > 0 {
		e.Failures = r.Failures
	}
	return e
}

func (s *Store) selectExchanges() *dbx.SelectQuery {
	return s.reader().Select().From("exchanges").OrderBy("created", "rowid")
}

// Exchange returns the exchange with that id.
func (s *Store) Exchange(id string) (memory.Exchange, error) {
	notFound := memory.Errorf(memory.NotFound, "No exchange has the id %q.", id)
	return selectOne[exchangeRow](s.selectExchanges().Where(dbx.HashExp{"id": id}), notFound)
}

// ExchangesByID returns those of the exchanges that exist, the oldest first.
func (s *Store) ExchangesByID(ids []string) ([]memory.Exchange, error) {
	return selectAll[exchangeRow](s.selectExchanges().Where(in("id", ids)))
}

// Exchanges returns a session's exchanges, the oldest first.
func (s *Store) Exchanges(session string) ([]memory.Exchange, error) {
	return selectAll[exchangeRow](s.selectExchanges().Where(dbx.HashExp{"session": session}))
}

// SaveExchange redacts and stores a new or changed exchange.
// It is a Conflict if the exchange was erased, or capture is off.
func (s *Store) SaveExchange(e memory.Exchange) error {
	e = redact.Exchange(e)
	return s.Transact(func(tx *Store) error {
		if err := tx.refuseErased(e.ID); err != nil {
			return err
		}
		if err := tx.RequireCapture(e.Project); err != nil {
			return err
		}
		return tx.put(e.ID, &exchangeRow{e, e.Notes, e.Files, e.Errors, e.Tasks, e.Failures, date(stamp(e.Created, tx.Now()))})
	})
}

// FirstExchangeID returns the id of a session's first exchange, or "" if it has none.
func (s *Store) FirstExchangeID(session string) (id string, err error) {
	query := s.reader().NewQuery("SELECT coalesce((SELECT id FROM exchanges WHERE session = {:session} ORDER BY rowid LIMIT 1), '')")
	err = query.Bind(dbx.Params{"session": session}).Row(&id)
	return id, err
}
