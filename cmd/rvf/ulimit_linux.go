package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"rvf/framework/host/experiment"
)

// leastMemory is what the smallest run needs beside Go's own address space.
const leastMemory = 110 << 20

// fitUlimit refuses a limit under which Go would die with a dump. Under any other,
// it starts rvf again with two settings that are read only at a program's start.
func fitUlimit() error {
	spare, isSet := experiment.UlimitMemory()
	switch {
	case isSet && spare < leastMemory:
		return errors.New("this shell's ulimit leaves too little memory to start; " +
			"raise ulimit -v or -d, which count far more than is used, and set a limit with --memory")
	case !isSet || os.Getenv("MALLOC_ARENA_MAX") != "":
		return nil
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	// The C library would reserve 64 MB for each thread, and Go would let garbage double the memory in use.
	settings := []string{"MALLOC_ARENA_MAX=1", fmt.Sprint("GOMEMLIMIT=", spare)}
	return syscall.Exec(executable, os.Args, append(settings, os.Environ()...))
}
