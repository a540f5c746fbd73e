package site

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// listPage has a row for every item, so it can be read without the script. The script filters and searches the rows.
func (s *site) listPage() string {
	s.readAll(func(it *standing.Item, doc *item.Doc) { s.cards[it] = newCard(doc) })
	items := slices.Clone(s.pool.Items)
	slices.SortStableFunc(items, func(a, b *standing.Item) int { return cmp.Compare(b.Place.Shelf, a.Place.Shelf) })
	reasons := map[standing.Reason]int{}
	tags := map[string]bool{}
	for _, it := range items {
		reasons[it.Reason]++
		for _, tag := range s.card(it).tags {
			tags[plain.Line(tag)] = true
		}
	}
	filters := filter("tier", "All tiers", markup.Each(shelves, func(shelf tiers.Shelf) markup.HTML {
		return option(shelf.String(), capital(shelf.String()))
	}))
	filters += filter("standing", "Any standing", markup.Each(sortedReasons(reasons), reasonOption))
	filters += filter("tag", "All tags", markup.Each(slices.Sorted(maps.Keys(tags)), func(tag string) markup.HTML {
		return option(tag, tag)
	}))
	lead := markup.HTML("Everything in the pool, with what an agent may do with it.")
	if !s.FreeText {
		lead += " Raw and provisional items are listed by name only."
	}
	main := heading("Items", lead) + markup.Fill(`
<form id="filters" role="search"><div class="query">%s</div>%s</form>
<p id="found" role="status">%s</p>
<ul id="items" class="rows">%s</ul>
<button id="more" type="button" hidden>Show more</button><script src="%s" id="texts" defer></script>`,
		searchBox("Search titles, paths and text"), filters,
		plain.Count(len(items), "item"), markup.Each(items, s.listRow), searchFile)
	return s.layout(page{section: listFile, title: "Items", main: main})
}

func (s *site) listRow(it *standing.Item) markup.HTML {
	var tags markup.HTML
	for _, tag := range s.card(it).tags {
		tags += markup.Fill(`<span class="tag">%s</span>`, plain.Line(tag))
	}
	return markup.Fill(`<li data-tier="%s" data-standing="%s"><div>%s<span class="path">%s</span></div>%s%s</li>`+"\n",
		it.Place.Shelf, it.Reason, s.link(atTop, it), plain.Line(it.Path), tags, reasonBadge(it.Reason))
}

// filter returns a menu, or nothing if it has no options.
func filter(name, all string, options markup.HTML) markup.HTML {
	if options == "" {
		return ""
	}
	return markup.Fill(`<select name="%s" aria-label="%s">%s%s</select>`, name, capital(name), option("", all), options)
}

func option(value, text string) markup.HTML {
	return markup.Fill(`<option value="%s">%s</option>`, value, text)
}

func reasonOption(reason standing.Reason) markup.HTML {
	if reason == standing.FreeTier {
		return option(string(reason), "Consult (notes)")
	}
	return option(string(reason), reasonLabel(reason))
}

// searchData returns the items' words by their pages. It is a script, since a page on disk may not fetch a file.
func (s *site) searchData() string {
	var script strings.Builder
	script.WriteString(scriptMark + "window.poolTexts = {\n")
	s.readAll(func(it *standing.Item, doc *item.Doc) {
		words := slices.Concat([]string{doc.Description, string(doc.Body)}, doc.Aliases, doc.Keywords)
		text, err := json.Marshal(strings.Join(words, "\n"))
		s.fail(err)
		script.WriteString(`"` + atTop.href(it) + `":`)
		script.Write(text)
		script.WriteString(",\n")
	})
	script.WriteString("};\n")
	return script.String()
}
