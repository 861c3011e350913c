//go:build !linux

package main

func fitUlimit() error { return nil }
