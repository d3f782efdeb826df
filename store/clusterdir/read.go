package clusterdir

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/store/scheduler/slurm"
)

const slurmConfName = "slurm.conf"

var (
	// mainConfPattern matches a line of a slurm.conf that has another name.
	mainConfPattern = regexp.MustCompile(`(?im)^[ \t]*(?:ClusterName|SlurmctldHost|ControlMachine)=`)
	// otherSlurmFilePattern matches the names of key files and of Slurm's other configuration files, also with a backup suffix.
	otherSlurmFilePattern = regexp.MustCompile(`(?i)\.(?:key|pem|jwks|lua)$|^(?:slurmdbd|slurmrestd|gres|cgroup\w*|topology|acct_gather|` +
		`plugstack|job_container|namespace|mpi|oci|helpers|burst_buffer|knl\w*|resources)\.(?:conf|yaml)`)
	// commandOutputPattern matches text that occurs in the output of Slurm's commands, and not in scripts or configuration files.
	commandOutputPattern = regexp.MustCompile(`(?m)\b(?:CPUTot|TotalNodes)=\d|^\s*ReservationName=.* StartTime=\d|` +
		`^\s*(?:Configuration data as of |No reservations in the system|SlurmDBD configuration:|(?:Name|User|Cluster|Account) *\|)`)
)

// Read loads a cluster's files from fsys. It skips subdirectories other than rules, documentation, hidden files, backups,
// keys and Slurm's other configuration files. The result has no credentials, and a slurm.conf contains the files that it includes.
func Read(fsys fs.FS) (Directory, error) {
	names, err := listFileNames(fsys)
	if err != nil {
		return nil, err
	}
	// A site's configuration directory has scripts and other unrelated files, some of which only root can read.
	hasSlurmConf := slices.Contains(names, slurmConfName)
	var files Directory
	totalSize := 0
	for _, name := range names {
		isOptional := hasSlurmConf && name != slurmConfName && !isOwnFile(textfile.File{Name: name})
		if isOptional && strings.Contains(name, ".conf") {
			continue
		}
		file, err := textfile.OpenFS(fsys, name)
		if err != nil && (!isOptional || path.Ext(name) == ".txt") {
			return nil, err
		}
		if err != nil || isOptional && !isCommandOutput(file) {
			continue
		}
		if totalSize += len(file.Text); totalSize > textfile.MaxSize {
			return nil, fmt.Errorf("including %s, the directory is %w", name, textfile.ErrTooLarge)
		}
		files = append(files, file)
	}
	if len(files) == 0 {
		return nil, errors.New("the directory contains no Slurm output, site.yaml or rules")
	}
	return resolveSlurmFiles(fsys, files)
}

func listFileNames(fsys fs.FS) ([]string, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		info, err := fs.Stat(fsys, entry.Name()) // follows symbolic links
		if (err != nil || !info.IsDir()) && !otherSlurmFilePattern.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	ruleNames, err := fs.Glob(fsys, rulesDirectory+"/*.y*ml")
	rulesWithTxtSuffix, _ := fs.Glob(fsys, rulesDirectory+"/*.y*ml.txt")
	return slices.DeleteFunc(slices.Concat(names, ruleNames, rulesWithTxtSuffix), isIgnoredFile), err
}

// resolveSlurmFiles inserts the included files into each slurm.conf, and removes the credentials from Slurm's files.
func resolveSlurmFiles(fsys fs.FS, files Directory) (Directory, error) {
	var includedNames []string
	for i, file := range files {
		switch {
		case isOwnFile(file):
		case file.Name == slurmConfName || mainConfPattern.MatchString(file.Text) && !commandOutputPattern.MatchString(file.Text):
			conf, names, err := slurm.ResolveIncludes(fsys, file)
			if err != nil {
				return nil, err
			}
			files[i], includedNames = conf, append(includedNames, names...)
		default:
			files[i].Text = slurm.RemoveSecrets(file.Text)
		}
	}
	return slices.DeleteFunc(files, func(file textfile.File) bool { return slices.Contains(includedNames, file.Name) }), nil
}

func isIgnoredFile(name string) bool {
	name = strings.ToLower(path.Base(name))
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "readme") ||
		strings.HasSuffix(name, "~") || slices.Contains([]string{".md", ".bak", ".orig"}, path.Ext(name)) ||
		name == "thumbs.db" || name == "desktop.ini"
}

// isOwnFile reports whether file has one of whybot's own formats.
func isOwnFile(file textfile.File) bool { return isRuleFile(file) || isSiteFile(file) }

// isCommandOutput reports whether file is the output of a Slurm command or a module list. A line of base64 can have the syntax
// of a module name, so a list also needs a heading or a matching file name.
func isCommandOutput(file textfile.File) bool {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(file.Text), "\n")
	mayListModules := strings.HasPrefix(file.Name, "module") || moduleHeadingPattern.MatchString(strings.TrimSpace(firstLine))
	return !strings.HasPrefix(firstLine, "#!") && commandOutputPattern.MatchString(file.Text) || mayListModules && IsValidModuleList(file)
}
