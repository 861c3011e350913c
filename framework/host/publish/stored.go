package publish

import (
	"fmt"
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

// checkReplacement lets a whole result replace any that rvf wrote. One pair may
// replace only another pair, and a shard only the same shard.
func (t Target) checkReplacement(folder *output.Folder, shard *result.Shard) error {
	isWhole := shard == nil && !t.OnePair
	if err := folder.CheckResult(); err != nil || isWhole {
		return err
	}
	path := folder.Path(output.ResultName)
	earlier, err := readHead(path)
	switch {
	case err != nil:
		return nil //nolint:nilerr // there is no result, or a damaged one, of which Commit keeps a copy
	case shard != nil && describe(earlier.Shard) != describe(shard):
		return fmt.Errorf("%s holds %s, which %s would replace. Give each shard a folder of its own with --out",
			path, describe(earlier.Shard), describe(shard))
	case t.OnePair && (earlier.Shard != nil || len(earlier.Networks) > 2):
		return fmt.Errorf("%s holds a larger experiment, which this pair would replace. "+
			"Give the pair a folder of its own with --out", path)
	}
	return nil
}

func describe(shard *result.Shard) string {
	if shard == nil {
		return "a finished result"
	}
	return fmt.Sprintf("shard %d/%d", shard.Index, shard.Count)
}
