package search

import (
	"slices"
	"strings"
)

// talkWords steer a conversation and name no subject: assent, thanks, praise, and what to do next.
const talkWords = " yes yeah yep yup ya no nope nah ok okay k kk sure alright fine right correct exactly agree" +
	" agreed thanks thank thx ty cheers hello hi hey bye goodbye morning evening night sorry oops oh ah hmm hm um" +
	" wow lol good great nice perfect cool awesome excellent better best bad wrong worse lovely brilliant amazing" +
	" lgtm sgtm well really actually still already now later yet never mind nevermind maybe perhaps probably" +
	" definitely absolutely quite pretty much lot lots bit little enough anyway instead anyways though rather else" +
	" otherwise go goes going went gone ahead continue proceed carry keep keeps done finish finished try trying" +
	" tried redo let lets see look looks looked looking sound sounds seem seems sense work works worked working" +
	" think thought know understand understood mean meant say said tell told asked guess hope love want wanted" +
	" explain elaborate happen happened take give come put sorted one ones two first second last next previous" +
	" same another thing things something anything everything nothing stuff today tomorrow moment sec minute idea" +
	" point worry worries up down out off over back away around along cannot won wouldn couldn shouldn haven hasn" +
	" gotcha appreciate appreciated helpful please pls luck fair whatever ready close almost nearly sadly indeed" +
	" certainly totally "

// steeringWords are talk too, except in an open question: "try to commit" against "how do we commit?".
const steeringWords = " retry resume pause undo job time rest catch wait stop hold leave ask show start move" +
	" option plan error fail fails failed failing broken approve approved commit push merge run rerun revert check" +
	" skip apply save step steps part "

// talkRuns are the same in Japanese and Chinese, as runs of kanji or katakana.
const talkRuns = " 願 了解 承知 大丈夫 続 続行 進 良 好 試 一度 一回 再度 戻 元 止 待 違 次 何 見 直 助 完璧 問題 感謝 有難 疲 様" +
	" 分 思 下 今 後 先 少 全部 両方 方 通 最初 最後 本当 任 頼 終 完了 以上 結構" +
	" 詳 素晴 最高 正 確 オッケー オーケー" +
	" 好的 是的 谢谢 謝謝 继续 繼續 请继续 可以 没问题 不是 再试一次 为什么 你好 "

// questionWords begin a question that asks for more than yes or no.
const questionWords = " how what when where which who whom whose why "

// A subject is a word of a prompt that may name something to look up.
type subject struct {
	term   int
	isName bool // it is written like a name in code, or has a digit
}

// isQuestion reports whether a text asks something.
func isQuestion(text string, words []word) bool {
	return strings.Contains(text, "?") || strings.Contains(text, "ですか") || strings.Contains(text, "ますか") ||
		asksOpenly(words)
}

func asksOpenly(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return listed(questionWords, w.text) })
}

// subjectWords returns the words of a normalised text that may name a subject.
func subjectWords(text string, words []word) []word {
	open := asksOpenly(words)
	var subjects []word
	for i, w := range words {
		isChoice := len(w.text) <= 2 && strings.Trim(w.text, "0123456789") == "" || len(w.text) == 1
		if isChoice || isStopWord(w.text) || isFaint(w) || listed(talkWords, w.text) || listed(taskWords, w.text) {
			continue
		}
		steers := !open && (listed(steeringWords, w.text) || actsOnPronoun(text, words[i:]))
		if steers || w.isUnspaced() && !namesSubject(text, w) {
			continue
		}
		subjects = append(subjects, w)
	}
	return subjects
}

// actsOnPronoun reports whether the first of the words is a verb whose object lies in the conversation,
// as in "commit this" or "run it again". In "cache this page", the word "this" is no such object.
func actsOnPronoun(text string, words []word) bool {
	if len(words) < 2 || !canBeVerb(text, words[0]) {
		return false
	}
	switch {
	case listed(" it them again everything ", words[1].text):
		return true
	case !listed(" this that these those both all ", words[1].text):
		return false
	}
	return len(words) == 2 || isStopWord(words[2].text) || listed(talkWords, words[2].text)
}

// canBeVerb reports whether a word can be a verb: it follows no article or possessive.
func canBeVerb(text string, w word) bool {
	const longest = len(" about ")
	before := strings.TrimRight(text[max(0, w.at-longest):w.at], " ")
	return !listed(" the a an our my your about ", before[strings.LastIndexByte(before, ' ')+1:])
}

// namesSubject judges a piece of unspaced text by the run of kanji or katakana that it stands in.
func namesSubject(text string, w word) bool {
	isContent := func(r rune) bool { return isUnspaced(r) && !isHiragana(r) }
	if strings.ContainsFunc(w.text, func(r rune) bool { return !isContent(r) }) {
		return false
	}
	const longestTalk = 24 // bytes; a longer run is not in the list, so it need not be read whole
	from := max(0, w.at-longestTalk)
	to := min(len(text), w.at+longestTalk)
	start := from + len(strings.TrimRightFunc(text[from:w.at], isContent))
	end := runEnd(text[:to], w.at, isContent)
	isBareVerb := strings.HasPrefix(text[end:], "して") && !strings.HasPrefix(text[end:], "してい")
	return !isBareVerb && !listed(talkRuns, text[start:end])
}

// isIdle reports whether the query has nothing to look up. A task such as "add ..." needs any subject.
// Other text needs a subject that the pool knows. Where that is the only one and nothing is asked, it
// could be any remark, so it must also be a name or what some entry is about.
func (r *ranking) isIdle() bool {
	q := r.query
	if q.isTask && len(q.subjects) > 0 {
		return false
	}
	return !slices.ContainsFunc(q.subjects, func(s subject) bool {
		stats := r.stats[s.term]
		return stats.entries > 0 && (len(q.subjects) > 1 || q.isQuestion || s.isName || stats.isTopic)
	})
}
