package script

import (
	"slices"
	"strings"
)

// Module is an environment module that the script loads and does not unload later.
type Module struct {
	// Name is as written, including any version.
	Name string `expr:"name"`
	Line int    `expr:"number"`
}

// matchesName reports whether name is m.Name, with or without the version, ignoring case.
func (m *Module) matchesName(name string) bool {
	return strings.HasPrefix(strings.ToLower(m.Name)+"/", strings.ToLower(name)+"/")
}

// FindModule returns the first loaded module that matches name, or nil.
func (s *Script) FindModule(name string) *Module {
	if i := slices.IndexFunc(s.Modules, func(m *Module) bool { return m.matchesName(name) }); i >= 0 {
		return s.Modules[i]
	}
	return nil
}

// maxModuleCount bounds the cost of unloadModules, which is linear in the number of loaded modules.
const maxModuleCount = 1000

// otherSubcommands are the subcommands of `ml` that load nothing. Any other first argument is a module name.
var otherSubcommands = strings.Fields("list avail av spider show help whatis use unuse save restore reset keyword")

func (s *Script) applyModuleCommand(command *Command) {
	if command.Name != "module" && command.Name != "ml" {
		return
	}
	words := slices.DeleteFunc(slices.Clone(command.Args), func(word string) bool {
		return strings.HasPrefix(word, "--") || len(word) == 2 && word[0] == '-'
	})
	if len(words) == 0 {
		return
	}
	switch subcommand, names := words[0], words[1:]; {
	case subcommand == "load" || subcommand == "add" || subcommand == "try-load":
		s.loadModules(names, command.Line)
	case subcommand == "unload" || subcommand == "rm" || subcommand == "del":
		s.unloadModules(names)
	case (subcommand == "swap" || subcommand == "switch") && len(names) > 0:
		s.unloadModules(names[:len(names)-1])
		s.loadModules(names[len(names)-1:], command.Line)
	case subcommand == "purge":
		s.Modules = nil
	case command.Name == "ml" && !slices.Contains(otherSubcommands, subcommand):
		s.loadModules(words, command.Line)
	}
}

func (s *Script) loadModules(names []string, line int) {
	for _, name := range names {
		if unloadName, isUnload := strings.CutPrefix(name, "-"); isUnload {
			s.unloadModules([]string{unloadName})
		} else if len(s.Modules) < maxModuleCount {
			s.Modules = append(s.Modules, &Module{Name: name, Line: line})
		}
	}
}

func (s *Script) unloadModules(names []string) {
	s.Modules = slices.DeleteFunc(s.Modules, func(m *Module) bool { return slices.ContainsFunc(names, m.matchesName) })
}
