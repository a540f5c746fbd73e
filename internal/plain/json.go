package plain

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// JSON returns a value as indented JSON with every control character escaped,
// which encoding/json does for some of them only.
func JSON(value any) (string, error) {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	for rest := encoded.String(); ; {
		at := strings.IndexFunc(rest, func(r rune) bool { return r > '~' && Control(r) })
		if at < 0 {
			return out.String() + rest, err
		}
		r, size := utf8.DecodeRuneInString(rest[at:])
		fmt.Fprintf(&out, `%s\u%04x`, rest[:at], r)
		rest = rest[at+size:]
	}
}
