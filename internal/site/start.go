package site

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/compile"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// startPage shows what an agent has before its first question.
func (s *site) startPage() string {
	lead := markup.HTML("The hook sends this when a conversation begins. Other items follow when they are needed.")
	if !s.FreeText {
		lead += " Anything from a raw or provisional item is shown here as outside the view."
	}
	main := heading("What an agent is given at the start", lead)
	answers := s.firstAnswer("")
	for _, actor := range slices.Sorted(maps.Keys(s.pool.Policy.Actors)) {
		if actor != tiers.DefaultActor {
			answer := s.firstAnswer(actor)
			answers += markup.Fill(`<details><summary>As the actor %s</summary>%s</details>`, actor, answer)
		}
	}
	rules := markup.Each(s.seen.PushItems(), func(it *standing.Item) markup.HTML {
		scope := advice.Scope(it.Facts.Meta.Scope, standing.InScope)
		return s.row(atTop, it, markup.Line(capital(cmp.Or(scope, "applies always"))))
	})
	lists := section("Standing rules", rows(rules)) +
		section("Files that agents load by themselves", rows(markup.Each(s.pool.Surfaces, surfaceRow)))
	answers = section("The hook’s first answer", answers)
	main += markup.Fill(`<div class="halves wide">%s<div>%s</div></div>`, answers, lists)
	return s.layout(page{section: startFile, title: "Agent’s view", main: main})
}

// firstAnswer returns what the hook says to an actor at the start of a conversation.
func (s *site) firstAnswer(actor string) markup.HTML {
	turn := compile.Turn{
		Actor: actor, MaxBytes: conversation.MaxContext, Gaps: true,
		Own: func(it *standing.Item) bool { return !s.showsText(it.Path) }, // An actor may require a free item.
	}
	answer, err := compile.Recall(s.pool, turn, new(compile.Held))
	s.fail(err)
	if answer == "" {
		return `<p class="empty">Nothing. No rule applies to every conversation.</p>`
	}
	return markup.Fill(`<pre class="slice">%s</pre>`, answer)
}

func surfaceRow(it *standing.Item) markup.HTML {
	if !it.Place.Surface {
		return ""
	}
	return markup.Fill(`<li><div><b>%s</b>%s</div>%s</li>`, plain.Line(it.Path),
		markup.Wrap(`<p>%s</p>`, markup.Line(capital(advice.Explain(it.Cause)))), reasonBadge(it.Reason))
}
