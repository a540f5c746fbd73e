package plain

import "slices"

// Union returns the distinct values of the lists, in order.
func Union(lists ...[]string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(value string) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}
