//go:build !linux

package main

import "log"

func main() { log.Fatal("foldfs runs only on Linux") }
