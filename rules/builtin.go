package rules

import (
	"sync"

	"whybot/rules/expression"
	"whybot/rules/pack"
)

// Builtin returns the built-in rules. Each rule is compiled when a paste could first make it fire.
var Builtin = sync.OnceValues(func() (*Set, error) {
	files, err := pack.Read()
	if err != nil {
		return nil, err
	}
	return loadPackLazily(files)
})

// loadPackLazily returns a Set with a stub for each rule in files.Index. A file whose section of the index is missing or
// outdated is compiled immediately, so an outdated index affects only the start-up time.
func loadPackLazily(files pack.Files) (*Set, error) {
	index, err := pack.ParseIndex(files.Index)
	if err != nil {
		return nil, err
	}
	library, err := readLibrary(files, index.PatternsBySource)
	if err != nil {
		return nil, err
	}
	ruleFiles := make([]*ruleFile, len(files.Rules))
	for i, file := range files.Rules {
		if indexed := index.Files[file.Name]; indexed != nil && indexed.Checksum == pack.ComputeChecksum(file) {
			ruleFiles[i] = library.newStubFile(file, indexed)
		} else if ruleFiles[i], err = loadFile(expression.NewCompiler(library.Library), file); err != nil {
			return nil, err
		}
	}
	if _, err := findDuplicateID(ruleFiles); err != nil {
		return nil, err
	}
	return (&Set{library: library}).withRuleFiles(ruleFiles), nil
}

// CompilePack compiles and validates every rule in files, in the same way as a site's rules. It ignores files.Index.
func CompilePack(files pack.Files) (*Set, error) {
	library, err := readLibrary(files, nil)
	if err != nil {
		return nil, err
	}
	return (&Set{library: library}).WithFiles(files.Rules...)
}
