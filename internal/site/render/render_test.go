package render_test

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/item"
	"poolgit/internal/proptest"
	"poolgit/internal/site/render"
)

// files is a repository with one other item and one image.
type files struct{}

func (files) Page(link item.Link) string {
	return map[string]string{"other.md": "other.html", "other": "other.html"}[link.Target]
}

func (files) Image(link item.Link) []byte {
	return map[string][]byte{"a.png": []byte("png")}[link.Target]
}

func rendered(t interface{ Fatal(...any) }, markdown string) string {
	page, err := render.Body(item.Parse("canonical/a.md", []byte(markdown)), files{})
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestBody(t *testing.T) {
	for markdown, want := range map[string]string{
		"# Title\n\n# Part\n# Part":           `<h2 id="h-part">Part</h2>` + "\n" + `<h2 id="h-part-1">`,
		"a <script>b</script>":                `&lt;script&gt;</span>b`,
		"<!-- hidden\nwords -->":              "&lt;!-- hidden\nwords --&gt;",
		"[a](other.md#The%20End)":             `<a href="other.html#h-the-end">a</a>`,
		"[a][b]\r\n\r\n[b]: other.md\r\n":     `<a href="other.html">a</a>`,
		"a | `b\\|<`\n-|-":                    `<code>b|&lt;</code>`,
		"[[other|a]]":                         `<a href="other.html">a</a>`,
		"(see https://example.com/a_b).":      `(see <a href="https://example.com/a_b" rel=`,
		"![a](a.png)":                         `<img src="data:image/png;base64,cG5n" alt="a">`,
		"![a](https://example.com/a.png)":     `noreferrer"><span class="image">a</span></a>`,
		"Above\na | b\n--|-:\n*c* | d \\| e":  `<td class="left"><em>c</em></td><td class="right">d | e</td>`,
		"| a | b |\n| - | - |\n| | c | d |\n": `<td class="left"></td><td class="left">c</td><td class="left">d</td>`,
	} {
		if got := rendered(t, markdown); !strings.Contains(got, want) {
			t.Errorf("%q gave\n%s\nwant it to hold\n%s", markdown, got, want)
		}
	}
}

// TestTextStaysText checks that whatever the Markdown is, each tag is one of a few harmless forms.
func TestTextStaysText(t *testing.T) {
	pieces := []string{
		"[", "]", "(", ")", "](", "![", "[[", "]]", "<", ">", `"`, "'", "`", "```", "*", "\\", "|", "\n", "\n\n",
		" ", "\t", "# ", "> ", "- ", "1. ", "\n|-|\n", "\n[a]: ", "a", "#", "\r", "\x01", "[a](", "![a](", ` "a")`,
		"<script>", "<img src=a onerror=b>", "<!--", "javascript:a", "JaVa&#115;cript:a", "data:text/html,a",
		"//example.com/a.png", "https://example.com/a.png", "a@example.com", "other.md", "a.png",
	}
	tags := regexp.MustCompile(`<[^>]*>?`)
	harmless := regexp.MustCompile(
		`^<(/?(p|em|strong|code|pre|span|a|ul|ol|li|blockquote|h[2-6]|hr|br|div|table|t[rhd])` +
			`( (class|id|title|start|tabindex|rel)="[^"<]*"| href="(#|other\.html|https?://|mailto:)[^"<]*")*` +
			`|img src="data:image/png;base64,cG5n" alt="[^"<]*")>$`)
	proptest.Check(t, 3000, func(t *rapid.T) {
		markdown := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 3, 30).Draw(t, "pieces"), "")
		for _, tag := range tags.FindAllString(rendered(t, markdown), -1) {
			if !harmless.MatchString(tag) {
				t.Fatalf("%q gave %s", markdown, tag)
			}
		}
	})
}
