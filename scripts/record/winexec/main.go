// Winexec starts a program in a folder, with some variables set.
//
//	winexec DIR [NAME=VALUE...] -- PROGRAM [ARG...]
//
// The recorder runs it under Wine. Wine itself always sets USERPROFILE, and cannot be
// told to start in a network share or to spell a drive letter in lower case.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"slices"
)

func main() {
	end := slices.Index(os.Args, "--")
	if end < 2 || end == len(os.Args)-1 {
		log.Fatal("usage: winexec DIR [NAME=VALUE...] -- PROGRAM [ARG...]")
	}
	// Wine garbles a network share in cmd.Dir, but a child inherits it whole.
	if err := os.Chdir(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	cmd := exec.Command(os.Args[end+1], os.Args[end+2:]...)
	cmd.Env = append(os.Environ(), os.Args[2:end]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		log.Fatal(err)
	}
}
