package redact

import "strings"

const privateKeyRule = "private-key"

// keyBeginnings are how private keys begin in base64: OpenSSH, RSA as PKCS #1 and #8, and elliptic curves.
var keyBeginnings = pattern(`^(?:b3BlbnNzaC1rZXktdjE|MI[IG].{2,3}(?:IBAAK|IBADAN)|MHcCAQEE|MIGHAgEA|MC4CAQAw)`)

// minKeyLine is the least length of a key's line, other than its last.
const minKeyLine = 40

// findKeyLines returns the lines of private keys that lack their first or last line. A line may have any
// prefix, such as grep, a diff or a log gives it.
func findKeyLines(text string) []finding {
	var found []finding
	var run []finding // the lines of base64 since the last line of another kind
	isKey := false
	endRun := func() {
		if isKey {
			found = append(found, run...)
		}
		run = run[:0]
	}
	at := 0
	for line := range strings.Lines(text) {
		encoded := encodedEnd(line)
		size := encoded.end - encoded.start
		switch {
		case strings.Contains(line, "Private-Lines: "): // PuTTY's format
			endRun()
			isKey = true
		case strings.Contains(line, "PRIVATE KEY") && strings.Contains(line, "-----"):
			isKey = isKey || strings.Contains(line, "-----END")
			endRun()
			isKey = strings.LastIndex(line, "-----BEGIN") > strings.LastIndex(line, "-----END")
		case size >= minKeyLine || len(run) > 0 && size%4 == 0 && isScrambled(encoded.in(line)):
			isKey = isKey || keyBeginnings.matches(strings.TrimPrefix(encoded.in(line), "+"))
			run = appendKeyLine(run, text, span{at + encoded.start, at + encoded.end})
		case !holds(line, isAlphanumeric), strings.Contains(line, "Proc-Type:"), strings.Contains(line, "DEK-Info:"):
			// An encrypted key has headers and an empty line before its body. In source code,
			// quotes and operators stand between the lines.
		default:
			endRun()
			isKey = false
		}
		at += len(line)
	}
	endRun()
	return found
}

// appendKeyLine adds a line to a run. Lines with only white space between them become one secret.
func appendKeyLine(run []finding, text string, line span) []finding {
	if last := len(run) - 1; last >= 0 && strings.TrimSpace(text[run[last].end:line.start]) == "" {
		run[last].end = line.end
		return run
	}
	return append(run, finding{line, privateKeyRule})
}

// encodedEnd returns the run of base64 with which a line ends, apart from quotes and punctuation.
func encodedEnd(line string) span {
	end := len(strings.TrimRight(line, " \t\r\n\"'`,;.)\\"))
	start := end
	for start > 0 && (isAlphanumeric(line[start-1]) || strings.IndexByte("+/=", line[start-1]) >= 0) {
		start--
	}
	return span{start, end}
}
