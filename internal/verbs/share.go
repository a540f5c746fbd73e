package verbs

import (
	"fmt"
	"path"
	"strings"
	"time"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/redact"
	"poolgit/internal/standing"
)

// An Offer is an item that is ready to be shared.
type Offer struct {
	captures.Text
	Title   string
	Secrets int // how many were redacted just now
}

// Offers returns what would leave the machine if the named items were shared. Each is redacted
// again, since it may be older than the rules. A folder stands for its private captures.
func Offers(pool *standing.Pool, names []string) ([]Offer, error) {
	var paths []string
	for _, name := range names {
		found := privateIn(pool, name)
		if found == nil {
			versions, err := pool.Find(name)
			if err != nil {
				return nil, err
			}
			found = []string{versions[0].Path}
		}
		paths = plain.Union(paths, found)
	}
	staysHere := func(_, path string) bool { return !pool.Snapshot().File(path).Exists() }
	offers := make([]Offer, len(paths))
	for i, name := range paths {
		it := pool.Versions(name)[0]
		if it.Origin == standing.FromShared {
			return nil, commit.Refuse("%s is shared already", plain.Line(name))
		}
		if it.Place.Gated() {
			return nil, commit.Refuse("%s is gated, so it reaches others through the trunk; push it", plain.Line(name))
		}
		data, err := pool.Text(it)
		if err != nil {
			return nil, err
		}
		offers[i] = offer(name, captures.WithoutNames(pool.Policy, name, data, staysHere))
	}
	return offers, nil
}

func offer(name string, data []byte) Offer {
	in := Input{Name: name, Data: data}
	secrets := redactAll(&in, new(item.Meta))
	title := item.Parse(in.Name, in.Data).Title
	if secrets > 0 { // the name was made from the words, and so may hold a secret in another spelling
		date, _ := dateInName(name)
		stem := fmt.Sprintf("%s-%s-%s", date, plain.Slug(redact.Title(title)), unique())
		in.Name = strings.TrimPrefix(stem, "-") + path.Ext(name)
	}
	return Offer{captures.Text{Path: name, Name: in.Name, Data: in.Data}, title, secrets}
}

// dateInName returns the day with which a capture's name begins.
func dateInName(name string) (item.Date, bool) {
	base := path.Base(name)
	date, err := item.ParseDate(base[:min(len(base), len(time.DateOnly))])
	return date, err == nil
}
