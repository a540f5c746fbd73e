package likeness

import (
	"strings"
	"sync"
)

// A role is what a word of the vocabulary does in a sentence. A word can have several.
type role uint16

const (
	denies     role = 1 << iota // it denies what follows it
	forbids                     // it denies its whole clause
	directs                     // it marks a rule or a correction
	opensAside                  // a reason or a remark follows
	opensIf                     // a condition follows
	excepts                     // an exception follows
	qualifies                   // what follows narrows the word before
	turns                       // it ends the reach of a denial
	lacks                       // what follows is missing
	numbered                    // a number after it is a name
	reverses                    // it is another word with "un" before it
	isLight                     // it is compared, but its absence makes no difference
	isFiller                    // it is not compared
)

// An entry is what the vocabulary knows of a word.
type entry struct {
	role
	lead    lead
	base    string  // the form that is compared in its place
	value   string  // of a number or a day that is spelt out
	seconds float64 // of a unit of time
}

var roleWords = []struct {
	role
	words string
}{
	{denies | directs | isFiller, "not no never cannot dont nobody none nothing neither nor avoid avoids stop"},
	{forbids | directs | isFiller, "forbidden prohibited banned disallowed discouraged disabled disable"},
	{directs | isFiller, "always must should shall remember instead again told"},
	{directs | isLight, "prefer prefers preferred need needs needed required mandatory"},
	{directs, "only have had has"},
	{opensAside | isFiller, "because since so which otherwise although though whereas therefore hence like"},
	{opensIf | isFiller, "if when whenever while where once"},
	{excepts | directs | isFiller, "unless except until outside"},
	{excepts | lacks | directs | isFiller, "without lack lacks lacking"},
	{qualifies | isFiller, "that who"},
	{numbered, "step rule note decision item issue ticket adr rfc line figure section chapter option phase" +
		" case example incident part number pr mr bug"},
	{turns | isFiller, "but"},
	{isFiller, "every everything everyone anything anyone ever still now here really actually simply else" +
		" via per within up out off etc eg ie yes ok okay ones cannot longer anymore onto upon under rather"},
	{isLight, "use uses used using make makes made get gets got goes keep keeps kept put take takes give gives" +
		" let lets set sets fine allowed allow allows permitted acceptable safe want wants way thing things first" +
		" enough enable enabled capped retain retained above below larger less fewer stay stays stick try" +
		" new last lasts valid limit limits limited maximum max least sure ensure done directly welcome"},
}

var leadWords = [...]string{
	leadIn:     "in on at for during inside",
	leadWith:   "with through via",
	leadTo:     "to into",
	leadOf:     "of",
	leadBy:     "by",
	leadAs:     "as",
	leadBefore: "before",
	leadAfter:  "after",
	leadOver:   "over than",
	leadFrom:   "from",
}

// irregular pairs the forms that the stemmer does not know with their verbs.
const irregular = "frozen:freeze froze:freeze written:write wrote:write ran:run built:build rebuilt:rebuild" +
	" sent:send broke:break broken:break chosen:choose chose:choose hidden:hide held:hold thrown:throw" +
	" threw:throw began:begin begun:begin shown:show found:find lost:lose paid:pay caught:catch hung:hang" +
	" taken:take took:take given:give gave:give left:leave seen:see forgot:forget forgotten:forget failure:fail" +
	" failures:fail deployment:deploy deployments:deploy indices:index"

// synonyms pairs words with others that nearly always mean the same.
const synonyms = "remove:delete removes:delete removed:delete purge:delete purged:delete repo:repository" +
	" repos:repository db:database prod:production config:configuration docs:documentation env:environment" +
	" begin:start begins:start execute:run executed:run manually:hand modify:edit modified:edit saved:store" +
	" retain:keep retained:keep nightly:night weekly:week monthly:month daily:day formatter:format" +
	" linter:lint dir:directory folder:directory folders:directory dependencies:dependency deps:dependency" +
	" approved:approval reviewer:review reviewers:review capped:limit"

const spelt = "one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 eleven:11 twelve:12 fifteen:15" +
	" twenty:20 thirty:30 forty:40 fifty:50 sixty:60 ninety:90 zero:0"

// weekdays count as numbers.
const weekdays = "monday tuesday wednesday thursday friday saturday sunday"

var timeUnits = []struct {
	seconds float64
	words   string
}{
	{0.001, "ms millisecond milliseconds"},
	{1, "sec secs second seconds 秒"},
	{60, "min mins minute minutes 分 分間"},
	{3600, "h hr hrs hour hours 時間"},
	{86400, "day days 日 日間"},
	{7 * 86400, "week weeks 週間"},
	{30 * 86400, "month months"},
	{360 * 86400, "year years 年間"},
}

var vocabulary = sync.OnceValue(func() map[string]entry {
	entries := map[string]entry{}
	amend := func(words string, change func(e *entry, detail string)) {
		for listed := range strings.FieldsSeq(words) {
			word, detail, _ := strings.Cut(listed, ":")
			e := entries[word]
			change(&e, detail)
			entries[word] = e
		}
	}
	for _, list := range roleWords {
		amend(list.words, func(e *entry, _ string) { e.role |= list.role })
	}
	for kind, words := range leadWords {
		amend(words, func(e *entry, _ string) {
			e.lead = lead(kind)
			e.role |= isFiller
		})
	}
	amend(irregular+" "+synonyms, func(e *entry, verb string) { e.base = verb })
	amend(spelt, func(e *entry, digits string) { e.value = digits })
	for day := range strings.FieldsSeq(weekdays) {
		amend(day+" "+day+"s", func(e *entry, _ string) { e.value = day })
	}
	for _, unit := range timeUnits {
		amend(unit.words, func(e *entry, _ string) { e.seconds = unit.seconds })
	}
	return entries
})

// phrases rewrites what takes several words, or has no spaces around it, into words of the vocabulary.
var phrases = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"can't", "cannot", "won't", "will not", "n't", " not", "'s ", " ",
		"not only", "also", "or not", "", "no matter", "if", "no more than", "most", "not more than", "most",
		"not exceed", "limit", "instead of", "not", "rather than", "not", "as long as", "because",
		"in order to", "because", "after which", "which", ", and ", " ; ", " and then ", " ; ", " - ", " ; ",
		"—", " ; ", "–", " ; ", "e.g.", "like", "i.e.", "like", "such as", "like", "no,", "remember,",
		" to help ", " because ", " to save ", " because ", " to keep ", " because ", " to avoid ", " because ",
		" to prevent ", " because ", " to reduce ", " because ", " to ensure ", " because ", " to speed ", " because ",
		" to protect ", " because ", " pr ", " pull request ", " prs ", " pull request ",
		" time out", " timeout", " times out", " timeout",
		"no one", "nobody", " one of ", " ", " out of ", " outside ",
		// Japanese and Chinese put a denial after, or inside, what it denies.
		"なければならない", " must ", "なければなりません", " must ", "なければいけない", " must ",
		"ないといけない", " must ", "ないまま", " ", "ずに", " without ", "なしで", " without ",
		"ないと", " unless ", "ない場合", " unless ", "必ず", " must ",
		"ない", " forbidden ", "ません", " forbidden ", "禁止", " forbidden ", "不可", " forbidden ",
		"不要", " forbidden ", "不得", " forbidden ", "不能", " forbidden ", "必须", " must ",
		"使用", " use ", "利用", " use ", "使", " use ", "可能", " fine ", "構いません", " fine ", "構わない", " fine ",
		"月曜日", " monday ", "火曜日", " tuesday ", "水曜日", " wednesday ", "木曜日", " thursday ",
		"金曜日", " friday ", "土曜日", " saturday ", "日曜日", " sunday ", "、", ",", "の", "\x00", "では", "\x00",
	)
})
