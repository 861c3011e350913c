package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

// logFlags say what is logged on standard error, and in which form.
type logFlags struct {
	verbose bool
	format  string
}

func (f *logFlags) addTo(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log each step on standard error")
	flags.StringVar(&f.format, "log-format", cmp.Or(os.Getenv("RVF_LOG_FORMAT"), "text"),
		"the log's `form`: text, or json for one event on each line, with every call of a plugin")
}

func (f *logFlags) logger(stderr io.Writer) (zerolog.Logger, error) {
	zerolog.TimeFieldFormat = time.RFC3339Nano
	out, level := zerolog.SyncWriter(stderr), zerolog.InfoLevel
	switch f.format {
	case "json":
	case "text":
		out, level = zerolog.ConsoleWriter{Out: out, NoColor: true, TimeFormat: "15:04:05.000"}, zerolog.WarnLevel
	default:
		return zerolog.Nop(), fmt.Errorf("--log-format is text or json, not %q", f.format)
	}
	if f.verbose {
		level = zerolog.DebugLevel
	}
	return zerolog.New(out).Level(level).With().Timestamp().Logger(), nil
}

// tell prints a line that every user should see. In a JSON log it is an event like the others.
func (a *app) tell(level zerolog.Level, format string, args ...any) {
	if a.logFlags.format == "json" && a.started {
		a.log.WithLevel(level).Msgf(format, args...)
		return
	}
	_, _ = fmt.Fprintf(a.stderr, "rvf: "+format+"\n", args...)
}
