package cpu

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

//go:embed generations.yaml
var generationsYAML []byte

// getTable returns the embedded table. It panics only if generations.yaml is invalid.
var getTable = sync.OnceValue(func() *table {
	t, err := loadTable(generationsYAML)
	if err != nil {
		panic("cpu: generations.yaml: " + err.Error())
	}
	return t
})

// tableFile is the schema of generations.yaml, whose comments document the fields.
type tableFile struct {
	Sets        []string
	Minor       []string
	Extensions  map[string][]string
	Generations []tableEntry
	Levels      []tableEntry
	Portable    []tableEntry
}

type tableEntry struct {
	Name, Base, Vendor, Arch, Flag, Level string
	Adds                                  []string
	Aliases, Hints                        string
	Products, Models                      map[string]string
}

// table is generations.yaml, indexed for lookups.
type table struct {
	sets               []string
	minorSets          []string
	levelSets          []string
	baseSetByExtension map[string]string
	generationByName   map[string]*CPU
	cpuByFlag          map[string]*CPU
	cpuByAlias         map[string]*CPU // keys are normalized
	aliasNeedsContext  map[string]bool // true for an alias that needs a vendor or a label before it
	vendors            []string        // normalized
	series             []series
	portableTargets    []portableTarget
}

func loadTable(source []byte) (*table, error) {
	var file tableFile
	if err := yaml.UnmarshalWithOptions(source, &file, yaml.Strict()); err != nil {
		return nil, err
	}
	if err := file.validate(); err != nil {
		return nil, err
	}
	t := &table{
		sets:               file.Sets,
		minorSets:          file.Minor,
		baseSetByExtension: map[string]string{},
		generationByName:   map[string]*CPU{},
		cpuByFlag:          map[string]*CPU{},
		cpuByAlias:         map[string]*CPU{},
		aliasNeedsContext:  map[string]bool{},
	}
	for set, extensions := range file.Extensions {
		for _, extension := range extensions {
			t.baseSetByExtension[extension] = set
		}
	}
	for _, entry := range file.Generations {
		t.addGeneration(entry)
	}
	for tableIndex, entry := range file.Levels {
		t.addLevel(entry, tableIndex)
	}
	for _, entry := range file.Portable {
		t.portableTargets = append(t.portableTargets, portableTarget{Target{entry.Flag, entry.Level}, t.buildCPU(entry)})
	}
	return t, nil
}

// validate rejects undefined base and set names, which would otherwise silently drop instruction sets.
func (f *tableFile) validate() error {
	usedSets := slices.Clone(f.Minor)
	for set, extensions := range f.Extensions {
		usedSets = append(append(usedSets, set), extensions...)
	}
	isDefined := map[string]bool{}
	for _, entry := range slices.Concat(f.Generations, f.Levels, f.Portable) {
		if entry.Base != "" && !isDefined[entry.Base] {
			return fmt.Errorf("%s: base %q is not an earlier generation", entry.Flag, entry.Base)
		}
		isDefined[entry.Name] = true
		usedSets = append(usedSets, entry.Adds...)
	}
	for _, set := range usedSets {
		if !slices.Contains(f.Sets, set) {
			return fmt.Errorf("instruction set %q is not listed under sets", set)
		}
	}
	return nil
}

// buildCPU returns a CPU with the properties of entry and those inherited from entry.Base.
func (t *table) buildCPU(entry tableEntry) *CPU {
	c := &CPU{Vendor: entry.Vendor, Arch: entry.Arch, Flag: entry.Flag}
	base := t.generationByName[entry.Base]
	if base != nil {
		c.Arch = base.Arch
		if c.Vendor == "" {
			c.Vendor = base.Vendor
		}
	}
	for _, set := range t.sets {
		if base.Supports(set) || slices.Contains(entry.Adds, set) {
			c.InstructionSets = append(c.InstructionSets, set)
		}
	}
	c.InstructionSets = slices.Clip(c.InstructionSets)
	return c
}

func (t *table) addGeneration(entry tableEntry) {
	c := t.buildCPU(entry)
	c.Model, c.Generation, c.tableIndex = c.Vendor+" "+entry.Name, entry.Name, len(t.generationByName)
	t.generationByName[entry.Name] = c
	t.addFlag(c)
	t.cpuByAlias[normalizeName(entry.Name)] = c
	t.addAliases(c, entry.Aliases+" "+entry.Hints)
	for hint := range strings.FieldsSeq(entry.Hints) {
		t.aliasNeedsContext[normalizeName(hint)] = true
	}
	for model, aliases := range entry.Products {
		product := *c
		product.Model = model
		product.Vendor, _, _ = strings.Cut(model, " ")
		t.addAliases(&product, aliases)
	}
	for _, productLine := range slices.Sorted(maps.Keys(entry.Models)) {
		t.series = append(t.series, newSeries(c, productLine, entry.Models[productLine]))
	}
}

func (t *table) addLevel(entry tableEntry, tableIndex int) {
	entry.Arch, entry.Adds = "x86-64", slices.Concat(t.levelSets, entry.Adds)
	c := t.buildCPU(entry)
	c.Model, c.tableIndex, c.isLevelOnly = "an x86-64 model with "+entry.Name, tableIndex, true
	t.levelSets = c.InstructionSets
	t.addFlag(c)
	t.cpuByAlias[normalizeName(entry.Name)] = c
	t.addAliases(c, entry.Aliases)
}

// addFlag indexes c by its flag, unless an earlier CPU has the same flag.
func (t *table) addFlag(c *CPU) {
	if t.cpuByFlag[c.Flag] == nil {
		t.cpuByFlag[c.Flag] = c
		_, value, _ := strings.Cut(c.Flag, "=")
		t.cpuByAlias[normalizeName(value)] = c
	}
}

func (t *table) addAliases(c *CPU, aliases string) {
	for alias := range strings.FieldsSeq(aliases) {
		t.cpuByAlias[normalizeName(alias)] = c
	}
	if vendor := normalizeName(c.Vendor); vendor != "" && !slices.Contains(t.vendors, vendor) {
		t.vendors = append(t.vendors, vendor)
	}
}
