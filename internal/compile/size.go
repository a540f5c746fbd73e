package compile

// A size is an amount of Markdown, in both of the units that a slice is capped in.
type size struct{ tokens, bytes int }

// bytesPerToken is what prose comes to. It only proportions limits; no cap rests on it.
const bytesPerToken = 4

// about returns the size of so many tokens of prose.
func about(tokens int) size { return size{tokens, tokens * bytesPerToken} }

func (s size) plus(t size) size    { return size{s.tokens + t.tokens, s.bytes + t.bytes} }
func (s size) minus(t size) size   { return size{s.tokens - t.tokens, s.bytes - t.bytes} }
func (s size) over(n int) size     { return size{s.tokens / n, s.bytes / n} }
func (s size) atMost(t size) size  { return size{min(s.tokens, t.tokens), min(s.bytes, t.bytes)} }
func (s size) atLeast(t size) size { return size{max(s.tokens, t.tokens), max(s.bytes, t.bytes)} }
func (s size) fits(t size) bool    { return s.tokens <= t.tokens && s.bytes <= t.bytes }
