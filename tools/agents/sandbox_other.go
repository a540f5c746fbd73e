//go:build !linux

package main

import "errors"

func enter(options, string, string) error { return errors.New("only Linux can isolate the agents") }
