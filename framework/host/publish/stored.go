package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"rvf/framework/host/output"
	"rvf/framework/result"
)

func readHead(path string) (*result.Result, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s; give the result.json that 'rvf run' wrote", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head, err := result.ReadHead(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return head, nil
}

// checkReplacement lets a whole result replace any that rvf wrote, and a shard only the same shard.
func checkReplacement(folder *output.Folder, shard *result.Shard) error {
	if err := folder.CheckResult(); err != nil || shard == nil {
		return err
	}
	path := folder.Path(output.ResultName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	earlier, err := readHead(path)
	if err != nil || describe(earlier.Shard) == describe(shard) {
		return nil //nolint:nilerr // a damaged file is worth nothing, and Commit keeps a copy of it
	}
	return fmt.Errorf("%s holds %s, which %s would replace. Give each shard a folder of its own with --out",
		path, describe(earlier.Shard), describe(shard))
}

func describe(shard *result.Shard) string {
	if shard == nil {
		return "a finished result"
	}
	return fmt.Sprintf("shard %d/%d", shard.Index, shard.Count)
}
