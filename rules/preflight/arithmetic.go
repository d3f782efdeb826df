package preflight

import "math"

// multiply returns a*b, saturated at 2^53 to prevent overflow. Every limit is far below that.
func multiply(a, b int) int {
	return int(math.Min(float64(a)*float64(b), 1<<53))
}

// ceilDiv returns a/b, rounded up.
func ceilDiv(a, b int) int {
	return (a + b - 1) / b
}

// compareBool orders false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}
