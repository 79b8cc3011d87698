package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"strings"

	"modernc.org/sqlite"
)

// maxCachedStatements bounds one connection's cache. There are statements for each project's corpus.
const maxCachedStatements = 100

// A cachingConnector opens SQLite connections that keep their prepared statements.
// Most of the store's statements take longer to prepare than to run.
type cachingConnector struct{ dataSource string }

func (cachingConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c cachingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.dataSource)
	if err != nil {
		return nil, err
	}
	return &cachingConn{conn.(sqliteConn), map[string]statement{}}, nil
}

// sqliteConn is what database/sql uses of the driver's connection.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// A cachingConn needs no lock, since database/sql makes one call to it at a time.
type cachingConn struct {
	sqliteConn
	idle map[string]statement // by their SQL; one that is running is not here
}

func (c *cachingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.take(query)
	if err != nil {
		return nil, err
	}
	result, err := s.ExecContext(ctx, args)
	c.release(query, s, err)
	return result, err
}

func (c *cachingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.take(query)
	if err != nil {
		return nil, err
	}
	rows, err := s.QueryContext(ctx, args)
	if err != nil {
		c.release(query, s, err)
		return nil, err
	}
	return cachedRows{rows, func(err error) { c.release(query, s, err) }}, nil
}

func (c *cachingConn) take(query string) (statement, error) {
	if s, cached := c.idle[query]; cached {
		delete(c.idle, query)
		return s, nil
	}
	s, err := c.Prepare(query)
	if err != nil {
		return nil, err
	}
	return s.(statement), nil
}

// release keeps a statement that has run without an error, and closes any other.
func (c *cachingConn) release(query string, s statement, runErr error) {
	if _, cached := c.idle[query]; cached || runErr != nil || !isReusable(query) {
		_ = s.Close() // it repeats the run's error
		return
	}
	for other, evicted := range c.idle {
		if len(c.idle) < maxCachedStatements {
			break
		}
		delete(c.idle, other)
		_ = evicted.Close() // its last run had no error
	}
	c.idle[query] = s
}

// isReusable is false for a PRAGMA, which may take effect as it is prepared, and for a change of schema.
func isReusable(query string) bool {
	verb, _, _ := strings.Cut(strings.TrimSpace(query), " ")
	return verb == "SELECT" || verb == "INSERT" || verb == "UPDATE" || verb == "DELETE"
}

func (c *cachingConn) Close() (err error) {
	for _, s := range c.idle {
		err = errors.Join(err, s.Close())
	}
	clear(c.idle)
	return errors.Join(err, c.sqliteConn.Close())
}

// cachedRows release their statement when they are closed.
type cachedRows struct {
	driver.Rows
	release func(error)
}

func (r cachedRows) Close() error {
	err := r.Rows.Close()
	r.release(err)
	return err
}
