// Command generate writes the files that are derived from the built-in rules: rules/pack/index.txt and docs/catalogue.md.
// It must run in rules/pack, as it does under go generate.
package main

import (
	"errors"
	"fmt"
	"os"

	"whybot/rules"
	"whybot/rules/pack"
)

func main() {
	if err := writeFiles(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func writeFiles() error {
	set, err := compileEmbeddedPack()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile("index.txt", []byte(set.BuildIndex().Format()), 0o644),
		os.WriteFile("../../docs/catalogue.md", []byte(formatCatalogue(set.ListRules())), 0o644),
	)
}

func compileEmbeddedPack() (*rules.Set, error) {
	files, err := pack.Read()
	if err != nil {
		return nil, err
	}
	return rules.CompilePack(files)
}
