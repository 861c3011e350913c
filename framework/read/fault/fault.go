// Package fault holds the error for a fault on a line of a file. It imports
// nothing of rvf, so that the tools for readers need not import the protocol.
package fault

import "fmt"

// Error is a fault on a line of the file being read. The host adds the file's name.
type Error struct {
	Line    int
	Message string
	// WrongEncoding is set where naming another encoding may be the cure.
	WrongEncoding bool
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error on a line of the file being read; 0 is no line.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}
