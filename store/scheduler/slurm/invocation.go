package slurm

import (
	"slices"
	"strings"
)

// UntruncatedArraysVariable makes squeue and sacct print the whole task list of an array.
const UntruncatedArraysVariable = "SLURM_BITSTR_LEN=0"

// outputVariables filter or reformat the output of Slurm's commands, and are not overridden by their options.
var outputVariables = strings.Fields(`SLURM_TIME_FORMAT SQUEUE_ACCOUNT SQUEUE_ARRAY SQUEUE_LICENSES SQUEUE_NAMES SQUEUE_PARTITION
	SQUEUE_PRIORITY SQUEUE_QOS SQUEUE_STATES SQUEUE_USERS SQUEUE_FEDERATION SQUEUE_SIB SQUEUE_SIBLING
	SCONTROL_FEDERATION SCONTROL_SIB SCONTROL_SIBLING`)

// WrapInDefaultEnvironment returns a command that runs args without outputVariables, and with UntruncatedArraysVariable.
func WrapInDefaultEnvironment(args []string) []string {
	command := []string{"env"}
	for _, name := range outputVariables {
		command = append(command, "-u", name)
	}
	return slices.Concat(command, []string{UntruncatedArraysVariable}, args)
}

// The parts of the job queries that only add detail.
const (
	allAttemptsOption = "--duplicates"
	cpuTimeColumn     = ",TotalCPU"
	// requiredNodesColumn ends the previous column with "@", because that has spaces and the node list may be empty.
	requiredNodesColumn = "@,ReqNodes:4000"
)

// RemoveOptionalArguments returns args without the options and columns whose absence the parsers tolerate.
func RemoveOptionalArguments(args []string) (required []string) {
	for _, arg := range args {
		if arg != allAttemptsOption && arg != "--future" && !strings.HasPrefix(arg, "format=") {
			required = append(required, strings.TrimSuffix(strings.TrimSuffix(arg, cpuTimeColumn), requiredNodesColumn))
		}
	}
	return required
}
