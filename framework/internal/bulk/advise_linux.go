package bulk

import "golang.org/x/sys/unix"

// Advice that the kernel declines costs only speed or memory.

func preferHugePages(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) }

func discard(pages []byte) { _ = unix.Madvise(pages, unix.MADV_DONTNEED) }
