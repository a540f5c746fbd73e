package view

import (
	"strings"
	"sync"

	"poolgit/internal/search"
)

// subjects are sets of words that software teams use for one subject. Two items that disagree often
// have no word in common, so an item's neighbours are also looked for by these, at a lower weight.
const subjects = `
test spec suite ci
flaky intermittent unstable rerun retry
mock stub fake fixture sandbox
deploy release ship rollout launch publish
production prod live
staging preview sandbox
server host machine box node instance vm
ssh shell login access console
delete remove purge erase drop wipe destroy
keep retain retention preserve archive
expire timeout ttl lifetime
database db sql table schema postgres mysql
row record entry
migration schema ddl
secret credential password token key vault
auth authentication login signin sso oauth
permission role privilege admin
user customer account client
money price amount currency payment billing invoice cent
time timestamp date timezone utc clock
log logging trace
error exception failure panic crash throw
alert page oncall incident outage
metric monitoring dashboard telemetry
review approval approve reviewer signoff
pr pull merge mr
main master trunk
commit history rebase squash
dependency library package module vendor
upgrade update bump version pin
config configuration setting env environment
flag toggle switch
cache memoize redis memcached
queue job worker task background async
cron schedule nightly periodic
api endpoint route rest graphql grpc
network internet http connection online offline
mobile phone ios android app
browser chrome safari firefox frontend web
ui interface screen page frontend
style css stylesheet theme
format formatter lint linter indent whitespace
doc documentation readme comment docstring
language translation locale localise localize i18n english
container docker image kubernetes pod
cloud aws gcp azure region
file upload attachment blob storage bucket s3
email mail notification message
encrypt encryption tls https ssl plaintext
personal pii privacy gdpr
id identifier uuid key
backup snapshot restore
compatible compatibility breaking deprecate legacy support
engineer developer teammate staff contributor
ticket issue bug story
meeting standup sync retro
weekend friday saturday sunday weekday
manual hand automatic generated
type typing annotation
null nil none optional
thread concurrency parallel lock goroutine
`

// relatedWords lists, by stem, the words of each subject that has it.
var relatedWords = sync.OnceValue(func() map[string][]string {
	related := map[string][]string{}
	for line := range strings.Lines(subjects) {
		words := strings.Fields(line)
		for _, word := range words {
			related[search.Stem(word)] = append(related[search.Stem(word)], words...)
		}
	}
	return related
})
