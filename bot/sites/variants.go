package sites

import (
	"slices"

	"whybot/internal/textfile"
	"whybot/rules"
)

// selectVariants returns one of the files with each name: the variant for clusterName, or else the first, which then has no
// effect. The second result is the value for Site.hasOwnVariant.
func selectVariants(files []textfile.File, clusterName string) (selected []textfile.File, hasOwnVariant map[string]bool) {
	indexByName, hasOwnVariant := map[string]int{}, map[string]bool{}
	for _, file := range files {
		index, isVariant := indexByName[file.Name]
		if !isVariant {
			indexByName[file.Name], selected = len(selected), append(selected, file)
			continue
		}
		scope, _ := rules.ParseScope(file.Text)
		isInScope := slices.Contains(scope, clusterName)
		if isInScope {
			selected[index] = file
		}
		hasOwnVariant[file.Name] = hasOwnVariant[file.Name] || isInScope
	}
	return selected, hasOwnVariant
}
