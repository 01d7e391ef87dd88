//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
)

// procField returns the value on a "key: value" line of a file in /proc.
func procField(name, key string) (string, error) {
	data, err := os.ReadFile("/proc/" + name)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(data)) {
		if k, value, _ := strings.Cut(line, ":"); strings.TrimSpace(k) == key {
			return strings.TrimSpace(value), nil
		}
	}
	return "", fmt.Errorf("/proc/%s has no %s", name, key)
}

// procBytes is procField for a number of bytes.
func procBytes(name, key string) (float64, error) {
	value, err := procField(name, key)
	if err != nil {
		return 0, err
	}
	digits, kibibytes := strings.CutSuffix(value, " kB")
	n, err := strconv.ParseFloat(digits, 64)
	if kibibytes {
		n *= 1024
	}
	return n, err
}

func (s *service) peakMemory() (float64, error) {
	return procBytes(strconv.Itoa(s.pid)+"/status", "VmHWM")
}

func (s *service) bytesWritten() (float64, error) {
	return procBytes(strconv.Itoa(s.pid)+"/io", "wchar")
}

// peakMemory runs the command, and returns the peak of its process or of the
// largest child of that.
func (c *command) peakMemory(ctx context.Context) (float64, error) {
	// A process starts with its parent's peak as its own, so bring that down to
	// what this one needs: some tens of megabytes.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return 0, err
	}
	if _, err := c.time(ctx); err != nil {
		return 0, err
	}
	return float64(c.state.SysUsage().(*syscall.Rusage).Maxrss) * 1024, nil
}

func hardware() (string, error) {
	cpu, err := procField("cpuinfo", "model name")
	if err != nil {
		cpu = runtime.GOARCH // Linux names no model on ARM.
	}
	memory, memoryErr := procBytes("meminfo", "MemTotal")
	kernel, kernelErr := os.ReadFile("/proc/sys/kernel/osrelease")
	release, _, _ := strings.Cut(strings.TrimSpace(string(kernel)), "-")
	return fmt.Sprintf("%s, %d cores, %.0f GiB, Linux %s, %s", cpu, runtime.NumCPU(), memory/(1<<30), release,
		runtime.Version()), errors.Join(memoryErr, kernelErr)
}
