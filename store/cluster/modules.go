package cluster

import (
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"whybot/internal/spelling"
)

// HasModule reports whether `module load` would find name, which may omit all or part of the version.
func (c *Cluster) HasModule(name string) bool {
	return slices.ContainsFunc(c.Modules, func(module string) bool {
		rest, found := strings.CutPrefix(module, strings.TrimSuffix(name, "/"))
		return found && (rest == "" || rest[0] == '/' || strings.Contains(name, "/") && strings.ContainsRune(".-", rune(rest[0])))
	})
}

// FindSimilarModules returns all versions of the module whose name is nearest to name, in ascending order.
func (c *Cluster) FindSimilarModules(name string) []string {
	stripVersion := func(module string) string {
		if i := strings.LastIndex(module, "/"); i > 0 {
			return module[:i]
		}
		return module
	}
	baseNames := make([]string, len(c.Modules))
	for i, module := range c.Modules {
		baseNames[i] = stripVersion(module)
	}
	nearest := spelling.FindNearest(stripVersion(name), slices.Compact(baseNames))
	versions := slices.DeleteFunc(slices.Clone(c.Modules), func(module string) bool { return stripVersion(module) != nearest })
	collate.New(language.Und, collate.Numeric).SortStrings(versions)
	return versions
}
