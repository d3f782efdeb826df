package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// column is a query argument or a scan destination, which database/sql types as any.
type column = any

// table maps a struct to rows. fields returns pointers, which serve both for reading and for writing.
type table[T any] struct {
	name, primaryKey, columns string
	fields                    func(*T) []column
}

// selectWhere returns the rows that satisfy condition, which may end in ORDER BY and LIMIT clauses.
func (t table[T]) selectWhere(ctx context.Context, db *DB, condition string, args ...column) ([]T, error) {
	return queryRows(ctx, db, t.fields, "SELECT "+t.columns+" FROM "+t.name+" WHERE "+condition, args...)
}

// upsert inserts row, or replaces the row with the same primary key.
func (t table[T]) upsert(tx *transaction, row T) {
	columns := strings.Split(t.columns, ", ")
	values := formatPlaceholders(len(columns))
	const format = "INSERT INTO %s (%s) VALUES (%s) ON CONFLICT (%s) DO UPDATE SET (%[2]s) = (%[3]s)"
	tx.exec(fmt.Sprintf(format, t.name, t.columns, values, t.primaryKey), t.fields(&row)...)
}

func formatPlaceholders(count int) string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprint("$", i+1)
	}
	return strings.Join(all, ", ")
}

// queryRows runs query, and scans each row into the fields of a new T.
func queryRows[T any](ctx context.Context, db *DB, fields func(*T) []column, query string, args ...column) ([]T, error) {
	statement, err := db.prepare(ctx, query)
	if err != nil {
		return nil, db.wrapError("read", err)
	}
	items, err := scanRows(ctx, statement, fields, args...)
	return items, db.wrapError("read", err)
}

func scanRows[T any](ctx context.Context, statement *sql.Stmt, fields func(*T) []column, args ...column) ([]T, error) {
	rows, err := statement.QueryContext(ctx, sanitizeArgs(args)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// sanitizeArgs replaces NUL and invalid UTF-8 in strings. PostgreSQL rejects both, so a task with such a paste
// could never be committed. Content that must be stored exactly is passed as []byte.
func sanitizeArgs(args []column) []column {
	args = slices.Clone(args)
	for i, arg := range args {
		switch field := arg.(type) {
		case *string:
			args[i] = *field
		case *column:
			args[i] = *field
		}
		if text, isText := args[i].(string); isText {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
		}
	}
	return args
}

// singleColumn is the fields function of a query with one column.
func singleColumn[T any](value *T) []column { return []column{value} }

// firstRow returns rows[0], or the zero value if rows is empty.
func firstRow[T any](rows []T, err error) (row T, _ error) {
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

func (db *DB) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	cached, _ := db.statements.Load(query)
	if statement, ok := cached.(*sql.Stmt); ok {
		return statement, nil
	}
	statement, err := db.pool.PrepareContext(ctx, query)
	if err == nil {
		db.statements.Store(query, statement)
	}
	return statement, err
}

func configurePool(conn *sql.DB) *sql.DB {
	const maxConnectionCount = 8
	conn.SetMaxOpenConns(maxConnectionCount)
	conn.SetMaxIdleConns(maxConnectionCount)
	return conn
}

// timestamp stores a time as microseconds since the Unix epoch.
type timestamp time.Time

func (t timestamp) Value() (driver.Value, error) { return time.Time(t).UnixMicro(), nil }

func (t *timestamp) Scan(stored column) error {
	var micros sql.NullInt64
	err := micros.Scan(stored)
	*t = timestamp(time.UnixMicro(micros.Int64))
	return err
}

// jsonList stores a slice as JSON in one column.
type jsonList[T any] struct{ list *[]T }

func (j jsonList[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.list)
	return string(encoded), err
}

func (j jsonList[T]) Scan(stored column) error {
	text, _ := stored.(string)
	return json.Unmarshal([]byte(text), j.list)
}
