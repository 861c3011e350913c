package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"rvf/framework/core/kernel"
	"rvf/framework/sdk"
)

const replayFile = "replay.json"

// keep copies a failed exchange into a private folder under parent, and says how that went.
func (e exchange) keep(folder, parent, output string) string {
	description, err := json.MarshalIndent(e, "", " ")
	err = errors.Join(err, os.MkdirAll(parent, 0o700),
		os.WriteFile(filepath.Join(folder, replayFile), description, 0o600),
		os.WriteFile(filepath.Join(folder, "output.txt"), []byte(output+"\n"), 0o600))
	var kept string
	if err == nil {
		kept, err = os.MkdirTemp(parent, "exchange-")
	}
	if err == nil {
		err = os.CopyFS(kept, os.DirFS(folder))
	}
	if err != nil {
		return fmt.Sprintf("The exchange could not be kept: %v", err)
	}
	return fmt.Sprintf("The exchange is kept; to run it again: rvf plugin replay '%s'",
		strings.ReplaceAll(kept, "'", `'\''`))
}

// Replay runs the script of a kept exchange again, on the caller's input and
// output so that a debugger works, and checks its matrix as a run would.
func Replay(ctx context.Context, folder string, input io.Reader, output io.Writer) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	var e exchange
	description, err := os.ReadFile(filepath.Join(folder, replayFile))
	isRead := err == nil && json.Unmarshal(description, &e) == nil
	isWhole := len(e.Script) > 0 && len(e.Names) >= 2 && len(e.Names) == len(e.Weights)
	if !isRead || !isWhole {
		return fmt.Errorf("%s has no valid %s; "+
			"give a folder that a run kept through the script's keep_failed setting", folder, replayFile)
	}
	for _, name := range replyFiles(folder) {
		if err := os.Remove(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	cmd := e.command(folder, output)
	cmd.Stdin = input
	if err := wait(ctx, cmd, math.MaxInt64); err != nil {
		return err
	}
	geometry, err := e.reply(folder)
	if err != nil {
		return err
	}
	k, err := kernel.New(geometry, &sdk.Graph{Names: e.Names, Weights: e.Weights}, e.Correction)
	if err == nil {
		k.Release()
	}
	return err
}
