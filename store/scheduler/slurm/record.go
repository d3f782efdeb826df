package slurm

import (
	"fmt"
	"strings"
	"time"

	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/job"
	"whybot/store/units"
)

// record is one object of a dump: a node, a partition or a table row. Its getters return the zero value for
// an absent or malformed field, and store the first parse error in firstError.
type record struct {
	line       int
	fields     []field
	firstError *lineError
	// untrackedResources collects the TRES names that getAmounts skipped.
	untrackedResources []string
}

type field struct {
	key, value string
	line       int
}

// lineError is a parse error and its line number within a dump section.
type lineError struct {
	line int
	err  error
}

func newLineError(line int, format string, args ...any) *lineError {
	return &lineError{line, fmt.Errorf(format, args...)}
}

func (r *record) setError(err *lineError) {
	if r.firstError == nil {
		r.firstError = err
	}
}

// findField returns the first field with key, since later free text may contain the same Key=Value.
func (r *record) findField(key string) (field, bool) {
	for _, f := range r.fields {
		if len(f.key) == len(key) && strings.EqualFold(f.key, key) {
			return f, true
		}
	}
	return field{}, false
}

// requireFields sets an error if any of keys is absent, which indicates a truncated dump or missing columns.
func (r *record) requireFields(keys ...string) {
	for _, key := range keys {
		if _, found := r.findField(key); !found {
			r.setError(newLineError(r.line, "%s=%s has no %s; the output may be truncated", r.fields[0].key, r.fields[0].value, key))
		}
	}
}

func (r *record) getText(key string) string {
	f, _ := r.findField(key)
	if f.value == "(null)" || f.value == "N/A" {
		return ""
	}
	return f.value
}

func (r *record) hasValue(key, value string) bool { return strings.EqualFold(r.getText(key), value) }

func (r *record) getList(key string) []string {
	return splitList(r.getText(key))
}

func splitList(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
}

// parseField converts the field key with parse. An empty or unlimited field gives the zero value.
func parseField[T any](r *record, key string, parse func(string) (T, error)) T {
	var value T
	if text := r.getText(key); text != "" && !units.IsUnlimited(text) {
		var err error
		if value, err = parse(text); err != nil {
			f, _ := r.findField(key)
			r.setError(newLineError(f.line, "%s: %w", key, err))
		}
	}
	return value
}

func (r *record) getCount(key string) int      { return parseField(r, key, units.ParseCount) }
func (r *record) getMemory(key string) int     { return parseField(r, key, units.ParseMemory) }
func (r *record) getHosts(key string) []string { return parseField(r, key, hostlist.Expand) }

func (r *record) getMinutes(key string) int {
	return parseField(r, key, units.ParseTime) % job.UnlimitedTime
}

func (r *record) getDate(key string) time.Time {
	return parseField(r, key, func(value string) (time.Time, error) {
		date, err := time.Parse("2006-01-02T15:04:05", value)
		if err != nil {
			err = fmt.Errorf("%q is not a date like 2030-03-04T08:00:00; unset SLURM_TIME_FORMAT", value)
		}
		return date, err
	})
}

// convertTRESName returns the resource that Slurm calls name, or "" if whybot does not check it, and the parser of its amounts.
func convertTRESName(name string) (resource cluster.Resource, parseAmount func(string) (int, error)) {
	if name == "mem" {
		return cluster.Memory, units.ParseMemory
	}
	if gres, isGres := strings.CutPrefix(name, "gres/"); isGres {
		gresName, gresType, _ := strings.Cut(gres, ":")
		return cluster.FormatGresResource(gresName, gresType), units.ParseCount
	}
	return map[string]cluster.Resource{"node": cluster.Nodes, "cpu": cluster.CPUs, "billing": cluster.Billing}[name], units.ParseCount
}

// getAmounts parses a TRES list such as cpu=4,mem=7600M. It adds the names that convertTRESName lacks to r.untrackedResources.
func (r *record) getAmounts(key string) cluster.Amounts {
	return parseField(r, key, func(list string) (cluster.Amounts, error) {
		amounts := cluster.Amounts{}
		for _, item := range splitList(list) {
			name, value, found := strings.Cut(item, "=")
			if !found {
				return nil, fmt.Errorf("%q is not an amount like cpu=4", item)
			}
			resource, parse := convertTRESName(name)
			if resource == "" {
				r.untrackedResources = append(r.untrackedResources, name)
				continue
			}
			var err error
			if amounts[resource], err = parse(value); err != nil {
				return nil, err
			}
		}
		return amounts, nil
	})
}
