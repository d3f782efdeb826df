package main

import (
	"os"
	"testing"

	"whybot/rules/pack"
)

func TestCatalogueIsCurrent(t *testing.T) {
	set, err := compileEmbeddedPack()
	if err != nil {
		t.Fatal(err)
	}
	if actual, err := os.ReadFile("../../../docs/catalogue.md"); err != nil || string(actual) != formatCatalogue(set.ListRules()) {
		t.Errorf("docs/catalogue.md is outdated (read error: %v); run `%s`", err, pack.GenerateCommand)
	}
}
