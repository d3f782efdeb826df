package script

import (
	"iter"
	"slices"

	"whybot/store/scheduler/slurm"
)

// SelectComponent returns the component with index of a heterogeneous job as a script of its own. Its Directives
// include those that it inherits from earlier components.
func (s *Script) SelectComponent(index int) *Script {
	selected := *s
	selected.laterComponents = nil
	for component := range s.iterateLaterComponents() {
		if index--; index < 0 {
			break
		}
		selected = *component
	}
	return &selected
}

// iterateLaterComponents yields the result of SelectComponent for each index from 1.
func (s *Script) iterateLaterComponents() iter.Seq[*Script] {
	return func(yield func(*Script) bool) {
		previous := s
		for _, directives := range s.laterComponents {
			component := *s
			component.laterComponents, component.validationErrors = nil, nil
			component.Directives = append(previous.listInheritedDirectives(), directives...)
			if previous = &component; !yield(previous) {
				return
			}
		}
	}
}

// listInheritedDirectives returns the effective directives of s that also apply to the next component.
func (s *Script) listInheritedDirectives() []*Directive {
	return slices.DeleteFunc(slices.Clone(s.Directives), func(d *Directive) bool {
		return !slurm.IsInherited(d.Option) || s.FindDirective(d.Option) != d
	})
}
