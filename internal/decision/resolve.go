package decision

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Resolve takes what Read returned for each file of some collections, by path, and returns the
// status that counts for each. A file that states none takes it from, in this order:
//
//   - a data file beside it: 12-queue.yaml for 12-queue.md, or kep.yaml for README.md;
//   - the record that it is attached to: 0012/README.md or 0012.rst for 0012/appendix.md.
//
// Failing that, a record among others that state their status is Unclear.
func Resolve(own map[string]Status) map[string]Status {
	names := slices.Sorted(maps.Keys(own))
	c := collection{statuses: map[string]Status{}, byStem: map[string]string{}}
	c.readRecords(names, own)
	c.markUnread(names)
	for _, name := range names {
		if c.statuses[name].Stage == Unstated {
			c.statuses[name] = c.ofOwner(name)
		}
	}
	return c.statuses
}

// UsualDataFiles returns the paths at which a record that is numbered, or is its folder's README,
// would have a data file with its status.
func UsualDataFiles(record string) (paths []string) {
	if !IsProse(record) || !numbered(record) && !isFront(record) {
		return nil
	}
	stems := []string{stem(record)}
	if isFront(record) {
		for _, name := range folderDataNames {
			stems = append(stems, path.Join(path.Dir(record), name))
		}
	}
	for _, name := range stems {
		for _, extension := range dataExtensions {
			paths = append(paths, name+extension)
		}
	}
	return paths
}

// folderDataNames are the usual names of a data file that describes its whole folder.
var folderDataNames = []string{"kep", "meta", "metadata", "status"}

// describes reports whether a data file holds the status of a record in its folder.
func describes(data, record string) bool {
	if stem(data) == stem(record) {
		return true
	}
	return isFront(record) && (numbered(path.Dir(data)) || slices.Contains(folderDataNames, path.Base(stem(data))))
}

type collection struct {
	statuses map[string]Status
	byStem   map[string]string // each record by its path without the extension, a README by its folder
}

// readRecords gives each file its own status, or that of the data file that describes it.
func (c collection) readRecords(names []string, own map[string]Status) {
	dataIn := map[string][]string{}
	for _, name := range names {
		if IsData(name) && own[name].Stage != Unstated {
			dataIn[path.Dir(name)] = append(dataIn[path.Dir(name)], name)
		}
	}
	for _, name := range names {
		if !IsProse(name) {
			// A data file that describes no record is one itself only if it is numbered like one.
			if numbered(name) {
				c.statuses[name] = own[name]
			}
			continue
		}
		status := own[name]
		for _, data := range dataIn[path.Dir(name)] {
			if !describes(data, name) {
				continue
			}
			c.statuses[data] = own[data]
			// Where the two are both clear and disagree, the one that does not accept counts.
			if !status.understood() || status.Holds() {
				status = own[data]
				status.From = data
			}
		}
		c.statuses[name] = status
		c.byStem[identity(name)] = name
	}
}

// A series is the records that lie side by side: the texts of one folder, or the READMEs of its subfolders.
type series struct {
	folder   string
	fronts   bool
	numbered bool
}

func seriesOf(name string) series {
	id := identity(name)
	return series{path.Dir(id), isFront(name), numbered(id)}
}

// markUnread makes a record Unclear if it states no status although its series does. That takes half
// of the series, so that one draft among ten guides changes nothing for them. Numbered texts are
// likely to be records, so among them one in five is enough.
func (c collection) markUnread(names []string) {
	type count struct{ all, stating int }
	counts := map[series]count{}
	inFolder := map[series]count{}
	add := func(to map[series]count, s series, name string) {
		n := to[s]
		n.all++
		if c.statuses[name].understood() {
			n.stating++
		}
		to[s] = n
	}
	records := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !IsProse(name) })
	for _, name := range records {
		s := seriesOf(name)
		add(counts, s, name)
		s.numbered = false
		add(inFolder, s, name)
	}
	for _, name := range records {
		if c.statuses[name].Stage != Unstated || c.ofOwner(name).understood() {
			continue
		}
		s := seriesOf(name)
		n, share := counts[s], 5
		if !s.numbered {
			n, share = inFolder[s], 2
		}
		if n.stating*share >= n.all {
			c.statuses[name] = Status{Stage: Unclear}
		}
	}
}

// ofOwner returns the status of the record in whose numbered folder a file lies.
func (c collection) ofOwner(name string) Status {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		owner := c.byStem[dir]
		status := c.statuses[owner]
		if owner == name || status.Stage == Unstated || !numbered(dir) {
			continue
		}
		if status.From == "" {
			status.From = owner
		}
		return status
	}
	return Status{}
}

// identity returns the path by which a record is known: its folder for a README, and else its stem.
func identity(name string) string {
	if isFront(name) {
		return path.Dir(name)
	}
	return stem(name)
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// isFront reports whether a text stands for its whole folder.
func isFront(name string) bool {
	return among(" readme index _index ", strings.ToLower(path.Base(stem(name))))
}

func numbered(name string) bool { return strings.ContainsAny(path.Base(stem(name)), "0123456789") }
