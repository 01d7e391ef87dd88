// Foldfs is a FUSE loopback that finds a name in any letter case, and lists it as it was
// first written.
//
//	foldfs BACKING MOUNTPOINT
//
// It prints a line once it is mounted, and unmounts when its standard input ends.
// A rename that changes only letter case does nothing, because Linux sees one file.
package main
