// Command rvf compares versions of a weighted network by the generalized
// weighted RV coefficient.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"rvf/framework/host/pluginhost"
)

func main() {
	pluginhost.ServeBuiltin(builtins())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := execute(ctx, os.Args[1:], surviveClosedPipes(os.Stdout), os.Stderr)
	stop()
	os.Exit(status)
}

// app is what every command shares.
type app struct {
	stdout, stderr io.Writer
	log            zerolog.Logger
}

// usageError is a wrong command line that only a command itself can notice.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// execute returns the exit status: 1 if something failed, 2 for a wrong command line.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	var verbose, started bool
	root := &cobra.Command{
		Use:   "rvf",
		Short: "Say how alike versions of a weighted network are, and why",
		Long: `rvf compares versions of a weighted network (a novel and its film, seasons,
connectomes) by the generalized weighted RV coefficient, even where their nodes
and node weights differ.`,
		Example: `  rvf compare book.csv film.graphml --out results
  rvf init book.csv film.graphml
  rvf run rvf.yaml`,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			a.log = newLogger(stderr, verbose)
			cmd.SetContext(a.log.WithContext(cmd.Context()))
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			started = err == nil
			return err
		},
	}
	root.PersistentFlags().BoolVarP(&verbose, "verbose", "v", false, "log each step on standard error")
	root.AddCommand(a.commands()...)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		_, _ = fmt.Fprintln(stderr, "rvf: interrupted")
		return 1
	case !started || errors.As(err, &usageError{}):
		_, _ = fmt.Fprintf(stderr, "rvf: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return 2
	}
	_, _ = fmt.Fprintf(stderr, "rvf: %v\n", err)
	return 1
}

func newLogger(stderr io.Writer, verbose bool) zerolog.Logger {
	level := zerolog.WarnLevel
	if verbose {
		level = zerolog.DebugLevel
	}
	zerolog.TimeFieldFormat = time.RFC3339Nano
	console := zerolog.ConsoleWriter{Out: zerolog.SyncWriter(stderr), NoColor: true, TimeFormat: "15:04:05.000"}
	return zerolog.New(console).Level(level).With().Timestamp().Logger()
}
