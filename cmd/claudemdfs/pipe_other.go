//go:build !unix

package main

import "context"

// whileRead leaves it to the next write to find that the reader has gone.
func whileRead(parent context.Context) context.Context { return parent }
