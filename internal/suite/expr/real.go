package expr

import (
	"math"
	"strconv"
	"strings"
)

// FormatReal writes f as Python's repr does, which is how existing feedback
// shows numbers: "1.0", "1e+16", "1e-05", "nan", "inf" and "-inf".
func FormatReal(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
