package decision

import (
	"regexp"
	"sync"
)

// The words of each stage, in lower case. Words that are missing here are never taken for accepted.
const (
	acceptedWords = `accepted|approved|adopted|agreed|decided|active|implemented|implementable|final|` +
		`finali[sz]ed|ratified|done|completed?|current|in (?:effect|force|use)|amended|publish|published|` +
		`committed|enacted|shipped|akzeptiert|angenommen|beschlossen|genehmigt|entschieden|umgesetzt|` +
		`(?:accept|approuv|adopt|valid)ée?|(?:aceptad|aprobad|aprovad|aceit|accettat|approvat)[oa]|aceite|` +
		`geaccepteerd|aanvaard|goedgekeurd|zaakceptowan[aoy]|принят[оа]?|утвержд[её]н[оа]?|` +
		`(?:採択|承認|採用|受理|受諾|承諾|決定|確定|合意|可決|有効|受け入れ|実装)(?:済み?|され(?:た|ました))?|` +
		`已?(?:接受|采纳|採納|通过|通過|批准|实施)|(?:승인|채택|수락)됨?`
	openWords = `proposed|proposal|(?:pre)?draft|pending|provisional|deferred|postponed|on hold|wip|open|` +
		`idea|ideation|(?:pre)?discussion|` +
		`(?:in|under|active|awaiting|scheduled for|returned for) ` +
		`(?:review|revision|discussion|progress|consideration|development)|` +
		`not (?:yet )?(?:accepted|approved|decided)|vorgeschlagen|entwurf|proposée?|brouillon|` +
		`(?:propuest|propost)[oa]|borrador|rascunho|предложен[оа]?|черновик|(?:提案|検討)(?:中|済み?)?|保留|` +
		`下書き|草案|提议|제안됨?`
	endedWords = `super[sc]eded|deprecated|obsoleted?|withdrawn|rejected|declined|revoked|retired|replaced|` +
		`reverted|reversed|abandoned|cancell?ed|expired|removed|archived|no longer \pL+|abgelehnt|verworfen|` +
		`ersetzt|veraltet|(?:rejet|refus|remplac|abandonn|dépréci)ée?|obsolète|` +
		`(?:rechazad|reemplazad|rejeitad|substituíd|obsolet|rifiutat|sostituit)[oa]|(?:отклон|замен)[её]н[оа]?|` +
		`(?:廃止|却下|非推奨|撤回|置換|棄却)(?:済み?)?|已?(?:拒绝|废弃|弃用|取代)|(?:거부|폐기|대체)됨?`

	// leadIn is what may come before such a word in a clause, as in "this ADR has since been withdrawn".
	leadIn = `(?:(?:this|the|adr|rfc|decision|record|proposal|document|it|is|was|has|been|now|later|since|then|` +
		`currently|subsequently|formally|fully|partly|partially|in part) )*`
	// followOn is what may come after it. Any other word makes it part of a phrase, as in "final comment period".
	followOn = `(?:$| ?[^\pL ]| (?:on|in|by|at|as|with|since|after|for|from|per|via|except|due|because|` +
		`following|during|unanimously|v\d|am|le|el|em|en|il|op|von|durch|par|por|jan|january|feb|february|mar|` +
		`march|apr|april|may|june?|july?|aug|august|sept?|september|oct|october|nov|november|dec|december)\b)`
)

// clausePattern matches a clause that states a stage. Its three groups are Open, Accepted and Ended.
var clausePattern = lazy(`^` + leadIn +
	`(?:(` + openWords + `)|(` + acceptedWords + `)|(` + endedWords + `))` + followOn)

// reservation matches what makes an acceptance depend on something that is still to come.
var reservation = lazy(`^\PL*\pL+\PL+(?:\?|(?:but )?(?:(?:pending|awaiting|subject to|needs) (?:\pL+ ){0,2}` +
	`(?:review|approval|sign|vote|confirmation|ratification|discussion)|for (?:review|discussion|comment)|` +
	`in principle|if\b|once\b|no$|false$|by\PL+(?:tbd|nobody|none)))|^\PL*\pL+\?`)

// successor matches the naming of a later record, wherever it stands in a status.
var successor = lazy(`super[sc]eded by (\S+)|置き換えられ`)

// lazy compiles a pattern when it is first used.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
