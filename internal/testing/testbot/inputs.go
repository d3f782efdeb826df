package testbot

import (
	"bytes"
	"compress/gzip"
	"strings"
)

// Pastes that have one cause each. A constant that ends in Answer is a substring of the answer.
const (
	QuotaError   = "cp: error writing 'out.nc': Disk quota exceeded"
	QuotaAnswer  = "quota is used up"
	ImportError  = "ModuleNotFoundError: No module named 'xarray'"
	ImportAnswer = "xarray"
	// UnknownError matches no built-in rule, and matches WidgetRule.
	UnknownError = "frobnicate: fatal: widget 17 is out of alignment in /data/run3/mesh.h5"
	// OOMError makes the bot ask for the batch script, for which OOMScript serves.
	OOMError  = "slurmstepd: error: Detected 1 oom_kill event in StepId=4211.batch. Some of the step tasks have been OOM Killed."
	OOMScript = "```\n#!/bin/bash\n#SBATCH -p shared-cpu -t 1:00:00 --mem=7G\n./solver\n```"
	// OverLimitScript exceeds the time limit of both sample clusters, and does not identify either.
	OverLimitScript = "```\n#!/bin/bash\n#SBATCH -t 30-0\n./solver `date`\n```"
)

// PNGHeader is the start of an image of one pixel.
const PNGHeader = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01"

// WidgetRule is a rule file that explains UnknownError.
const WidgetRule = `- id: widget
  cause: app.input
  match: 'widget (?P<number>\d+) is out of alignment'
  title: Widget {{ hit.groups.number }} is askew
  fixes: [Realign it.]
  examples:
    fires: [widget 3 is out of alignment]
    quiet: [widget 3 is aligned]
`

// FormatNodeFailure returns the error of a job that was cancelled because node cpu077 failed.
func FormatNodeFailure(jobID string) string {
	return "slurmstepd: error: *** JOB " + jobID + " ON cpu077 CANCELLED AT 2026-03-01T10:00:00 DUE TO NODE FAILURE ***"
}

// StripCodeFence returns the content of a fenced paste such as OOMScript.
func StripCodeFence(paste string) string {
	return strings.TrimSuffix(strings.TrimPrefix(paste, "```\n"), "\n```")
}

// GzipRepeated returns a gzip stream that expands to count copies of content.
func GzipRepeated(content []byte, count int) []byte {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestSpeed) // fails only for an invalid level
	_, _ = writer.Write(content)
	_ = writer.Close()
	return bytes.Repeat(compressed.Bytes(), count)
}
