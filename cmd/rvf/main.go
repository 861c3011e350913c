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
	"slices"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
)

func main() {
	pluginhost.ServeBuiltin(builtins())
	if err := fitUlimit(); err != nil {
		_, _ = fmt.Fprintln(os.Stderr, "rvf:", err)
		os.Exit(1)
	}
	ctx, stop := signal.NotifyContext(context.Background(), interruptions()...)
	status := execute(ctx, os.Args[1:], surviveClosedPipes(os.Stdout), os.Stderr)
	stop()
	os.Exit(status)
}

// interruptions leaves out the signals that rvf was started to ignore, as nohup does with SIGHUP.
func interruptions() []os.Signal {
	ignorable := []os.Signal{os.Interrupt, syscall.SIGHUP}
	return append(slices.DeleteFunc(ignorable, signal.Ignored), syscall.SIGTERM)
}

// app is what every command shares.
type app struct {
	stdout, stderr io.Writer
	log            zerolog.Logger
	logFlags       logFlags
	// started is set once the command line has been accepted.
	started bool
}

// usageError is a wrong command line that only a command itself can notice.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// execute returns the exit status: 1 if something failed, 2 for a wrong command line.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "rvf",
		Short: "Say how alike versions of a weighted network are, and why",
		Long: `rvf compares versions of a weighted network (a novel and its film, seasons,
connectomes) by the generalized weighted RV coefficient, even where their nodes
and node weights differ.`,
		Example: `  rvf compare book.csv film.graphml --out results
  rvf init book.csv film.graphml
  rvf run rvf.yaml`,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.start,
	}
	a.logFlags.addTo(root)
	root.AddCommand(a.commands()...)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.tell(zerolog.ErrorLevel, "interrupted")
		return 1
	case !a.started || errors.As(err, &usageError{}) || errors.As(err, &config.FlagError{}):
		a.tell(zerolog.ErrorLevel, "%v\nSee '%s --help'.", err, cmd.CommandPath())
		return 2
	}
	a.tell(zerolog.ErrorLevel, "%v", err)
	return 1
}

// start runs before every command.
func (a *app) start(cmd *cobra.Command, _ []string) (err error) {
	a.log, err = a.logFlags.logger(a.stderr)
	cmd.SetContext(a.log.WithContext(cmd.Context()))
	err = errors.Join(err, cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
	a.started = err == nil
	return err
}
