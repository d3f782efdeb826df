package rules

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"whybot/internal/textfile"
	"whybot/rules/expression"
	"whybot/rules/pack"
	"whybot/rules/scan"
)

// library holds everything in the pack except the rules.
type library struct {
	*expression.Library
	causes map[string]causeDefaults
	// suspectLoops find likely error lines, in order of priority.
	suspectLoops []*expression.Loop
	// patterns are the patterns that the common values and suspectLoops search for.
	patterns []*scan.Pattern
	// fileCache maps a textfile.File to a weak pointer to its ruleFile.
	fileCache sync.Map
}

// readLibrary compiles the library in files. parsedPatterns, which may be nil, maps sources to patterns that need no parsing.
func readLibrary(files pack.Files, parsedPatterns map[string]*scan.Pattern) (l *library, err error) {
	l = &library{}
	if l.Library, err = expression.NewLibrary(files.Tables, files.Common, parsedPatterns); err != nil {
		return nil, err
	}
	if l.causes, err = readCauses(files.Causes); err != nil {
		return nil, err
	}
	l.patterns = slices.Clone(l.Patterns)
	return l, l.readSuspects(files.Suspects)
}

// loadFileCached compiles file, or reuses the result that a reachable Set holds, so that an edit recompiles only the changed file.
func (l *library) loadFileCached(compiler *expression.Compiler, file textfile.File) (*ruleFile, error) {
	cached, _ := l.fileCache.Load(file)
	if pointer, isCached := cached.(weak.Pointer[ruleFile]); isCached {
		if loaded := pointer.Value(); loaded != nil {
			return loaded, nil
		}
	}
	loaded, err := loadFile(compiler, file)
	if err == nil {
		pointer := weak.Make(loaded)
		l.fileCache.Store(file, pointer)
		runtime.AddCleanup(loaded, func(file textfile.File) { l.fileCache.CompareAndDelete(file, pointer) }, file)
	}
	return loaded, err
}
