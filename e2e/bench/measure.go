//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

// resourceUsage is the minimum CPU time and the maximum resident set size of several runs.
type resourceUsage struct {
	cpuTime    time.Duration
	peakMemory int64
}

// measureCommand runs command runCount times, and returns its resource usage and the standard output of the last run.
func measureCommand(runCount int, command ...string) (result resourceUsage, output []byte, err error) {
	for run := range runCount {
		cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		// Exit status 1 with an empty standard error means that a search found no match.
		if output, err = cmd.Output(); err != nil && (cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != 1 || stderr.Len() > 0) {
			return resourceUsage{}, nil, fmt.Errorf("%s: %w: %s", command[0], err, &stderr)
		}
		if cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(); run == 0 || cpu < result.cpuTime {
			result.cpuTime = cpu
		}
		if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
			result.peakMemory = max(result.peakMemory, convertPeakRSS(usage))
		}
	}
	return result, output, nil
}

func convertPeakRSS(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}

// measureFunction calls work runCount times, and returns the minimum CPU time that this process spent on one call.
func measureFunction(runCount int, work func()) (minTime time.Duration) {
	readCPUTime := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for run := range runCount {
		runtime.GC()
		before := readCPUTime()
		work()
		if cpu := readCPUTime() - before; run == 0 || cpu < minTime {
			minTime = cpu
		}
	}
	return minTime
}

var throughputPattern = regexp.MustCompile(`([\d.]+) MB/s`)

// measureReportedTime runs command, which prints its own throughput, and returns the time that size bytes take at that rate.
func measureReportedTime(size int64, command ...string) (time.Duration, error) {
	_, output, err := measureCommand(1, command...)
	if err != nil {
		return 0, err
	}
	match := throughputPattern.FindSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("%s printed no throughput; expected text such as 1500 MB/s", command[0])
	}
	megabytesPerSecond, err := strconv.ParseFloat(string(match[1]), 64)
	return time.Duration(float64(size) / 1e6 / megabytesPerSecond * float64(time.Second)), err
}
