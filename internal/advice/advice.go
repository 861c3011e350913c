// Package advice lets an error carry its cure as data, so that a caller can
// show it, or replace it, without editing text.
package advice

import (
	"errors"
	"fmt"
)

// Error is a problem, and what the user can do about it.
type Error struct {
	Problem error
	Advice  string
}

func (e *Error) Error() string { return e.Problem.Error() + "; " + e.Advice }

func (e *Error) Unwrap() error { return e.Problem }

// With adds advice to a problem.
func With(problem error, format string, args ...any) error {
	return &Error{Problem: problem, Advice: fmt.Sprintf(format, args...)}
}

// Of returns the advice that an error carries, or "".
func Of(err error) string {
	if advised, ok := errors.AsType[*Error](err); ok {
		return advised.Advice
	}
	return ""
}
