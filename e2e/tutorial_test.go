package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var codeBlockPattern = regexp.MustCompile("(?s)```(\\w+) ?(\\S*)\n(.*?)```")

// TestTutorial writes each code block that has a file name, runs each command, and expects the lines below it in the output.
func TestTutorial(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	in, directory, commandCount := newInstallation(t), t.TempDir(), 0
	for _, block := range codeBlockPattern.FindAllStringSubmatch(string(page), -1) {
		language, fileName, content := block[1], block[2], block[3]
		if fileName != "" {
			writeFile(t, directory, fileName, content)
		}
		if language != "console" {
			continue
		}
		var output []byte
		for line := range strings.Lines(content) {
			if args, isCommand := strings.CutPrefix(line, "$ whybot "); isCommand {
				cmd := in.newCommand(strings.Fields(args)...)
				cmd.Dir = directory
				if output, err = cmd.CombinedOutput(); err != nil {
					t.Fatalf("%s%v\n%s", line, err, output)
				}
				commandCount++
			} else {
				expectContains(t, string(output), strings.Trim(line, "… \n"))
			}
		}
	}
	if commandCount == 0 {
		t.Error("the tutorial has no commands")
	}
}
