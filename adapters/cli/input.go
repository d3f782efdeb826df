package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"whybot/bot/attachment"
	"whybot/internal/textfile"
	"whybot/rules/markup"
)

// maxInputSize is the maximum total size of the text that one command reads.
const maxInputSize = attachment.MaxTotalSize

// readFiles reads standard input for the path "-", and if paths is empty.
func readFiles(paths []string) ([]textfile.File, error) {
	var files []textfile.File
	size := 0
	for _, path := range defaultToStandardInput(paths) {
		file, err := readText(path)
		if err != nil {
			return nil, err
		}
		if size += len(file.Text); size > maxInputSize {
			return nil, fmt.Errorf("including %s, the files are larger than the limit of %d MiB", file.Name, maxInputSize>>20)
		}
		files = append(files, file)
	}
	return files, nil
}

func defaultToStandardInput(paths []string) []string {
	if len(paths) == 0 {
		return []string{"-"}
	}
	return paths
}

func openInput(path string) (file *os.File, name string, err error) {
	if path != "-" {
		file, err = os.Open(path)
		return file, path, err
	}
	if isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, "Paste the text, then press Ctrl-D.")
	}
	return os.Stdin, "standard input", nil
}

func closeInput(file *os.File) {
	if file != os.Stdin {
		file.Close()
	}
}

func readText(path string) (textfile.File, error) {
	file, name, err := openInput(path)
	if err != nil {
		return textfile.File{}, err
	}
	defer closeInput(file)
	line := newProgressLine()
	defer line.erase()
	isInteractive := isTerminal(file)
	return attachment.ReadFile(name, file, func(read, size int64) {
		if size > 0 {
			line.update("Reading %s: %d%%", markup.Truncate(filepath.Base(name), 50), 100*read/size)
		} else if !isInteractive {
			line.update("Reading %s: %.1f MiB", markup.Truncate(filepath.Base(name), 50), float64(read)/(1<<20))
		}
	})
}

// maxScriptSize is Slurm's default max_script_size.
const maxScriptSize = 4 << 20

// readScript reads the bytes of a script without decoding them, as sbatch does.
func readScript(path string) (textfile.File, error) {
	file, name, err := openInput(path)
	if err != nil {
		return textfile.File{}, err
	}
	defer closeInput(file)
	data, err := io.ReadAll(io.LimitReader(file, maxScriptSize+1))
	if len(data) > maxScriptSize {
		err = fmt.Errorf("%s: larger than the limit of %d MiB", name, maxScriptSize>>20)
	}
	return textfile.File{Name: path, Text: string(data)}, err
}
