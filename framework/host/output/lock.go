package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/rs/zerolog"
)

const (
	lockPoll = 10 * time.Millisecond
	// lockPatience is the number of polls after which the wait is reported.
	lockPatience = 100
	// vanishingLimit bounds the retries where another run, on leaving, removes
	// an empty folder that this one is about to enter.
	vanishingLimit = 100
)

// acquire takes the folder's lock, which the system frees if the process dies.
func (f *Folder) acquire(ctx context.Context) error {
	for polls, vanished := 0, 0; ; polls++ {
		held, err := f.tryLock()
		if (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist)) && vanished < vanishingLimit {
			vanished++
			continue
		}
		if err != nil {
			return err
		}
		if held {
			f.root, err = os.OpenRoot(f.dir)
			if err != nil {
				f.release()
			}
			return err
		}
		if polls == lockPatience {
			zerolog.Ctx(ctx).Warn().Str("folder", f.dir).Msg("waiting for another rvf to finish writing")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockPoll):
		}
	}
}

func (f *Folder) tryLock() (bool, error) {
	if err := os.MkdirAll(f.Path(stagingName), 0o777); err != nil {
		return false, err
	}
	// NFS locks only a file that is open for writing.
	f.lock = flock.New(f.Path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	held, err := f.lock.TryLock()
	if lacksLocks(err) {
		return true, nil
	}
	if !held {
		return false, err
	}
	// The last holder removes the file: a lock on a removed file excludes nobody.
	locked, _ := f.lock.Stat()
	current, _ := os.Stat(f.lock.Path())
	if !os.SameFile(locked, current) {
		return false, f.lock.Unlock()
	}
	return true, nil
}

// lacksLocks reports whether the lock file was opened and then could not be locked.
// Cluster file systems without locks say so with many different error numbers.
func lacksLocks(err error) bool {
	_, inOpening := errors.AsType[*fs.PathError](err)
	return err != nil && !inOpening
}

func (f *Folder) release() {
	err := os.Remove(f.lock.Path())
	_ = f.lock.Unlock()
	if err != nil { // Windows removes only a file that nobody has open
		_ = os.Remove(f.lock.Path())
	}
}
