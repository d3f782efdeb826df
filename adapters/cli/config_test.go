package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"whybot/internal/textfile"
)

func loadConfigFlags(t *testing.T) map[string]*kong.Flag {
	t.Helper()
	parser, err := newParser(new(commandLine))
	if err != nil {
		t.Fatal(err)
	}
	return collectConfigFlags(parser.Model)
}

func TestPackagedConfigListsEveryKeyAndDefault(t *testing.T) {
	packaged, err := os.ReadFile("../../deploy/config.yaml")
	if err != nil {
		t.Fatal(err)
	}
	flags := loadConfigFlags(t)
	if set, err := readConfig(textfile.File{Text: string(packaged)}, flags); err != nil || len(set) > 0 {
		t.Fatalf("the unedited file sets %v: %v", set, err)
	}
	values, err := readConfig(textfile.File{Text: regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(string(packaged), "$1")}, flags)
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range flags {
		switch key := deriveConfigKey(flag); {
		case values[key] == "" && values[key+"_file"] == "":
			t.Errorf("deploy/config.yaml lacks %s", key)
		case flag.HasDefault && values[key] != flag.Default:
			t.Errorf("deploy/config.yaml has %s for %s, whose default is %s", values[key], key, flag.Default)
		}
	}
}

func TestConfigErrorOmitsSecrets(t *testing.T) {
	flags, errorCount := loadConfigFlags(t), 0
	affixes := append(strings.Split("!\"#%&'*,-:>?@[\\]`{|}\t\u00a0“”–", ""), "", " #", ": ", "\n  ")
	lines := []string{"db: <hunter>hunter", "db: <hunter2>", "db:<hunter2>", "db <hunter2> x", "db: hunter2<hunter2>", "<hunter2>"}
	for _, line := range lines {
		for _, before := range affixes {
			for _, after := range affixes {
				text := strings.NewReplacer("<", before, ">", after).Replace(line) + "\nlisten: here\n"
				if _, err := readConfig(textfile.File{Text: text}, flags); err == nil {
					continue
				} else if errorCount++; strings.Contains(err.Error(), "hunter") {
					t.Errorf("%q: %v", text, err)
				}
			}
		}
	}
	if errorCount == 0 {
		t.Error("no input caused an error")
	}
}
