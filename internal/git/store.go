package git

import (
	"bufio"
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// MaxRead is how much of one blob or commit is held in memory.
const MaxRead = 16 << 20

// A Store reads objects through one long-lived Git process. It is not safe for
// concurrent use. After its first error every read comes back empty, so a
// caller must check Err before it trusts a result.
type Store struct {
	Repo *Repo

	cat    *process
	in     io.WriteCloser
	out    *bufio.Reader
	buffer []byte
	err    error

	helpers []*Store // further processes, for reading many objects

	drafts    map[ID]object // objects that exist only here
	commits   map[ID]header
	trees     map[ID]*tree
	treeBytes int
	settings  map[string]string // of poolgit; nil until they are needed
	promisor  *promisor         // nil until it is needed
}

type object struct {
	id   ID // empty if the name is no object
	kind string
	data []byte
	size int
}

// NewStore starts reading a repository's objects.
func NewStore(r *Repo) *Store {
	s := &Store{Repo: r, drafts: map[ID]object{}, commits: map[ID]header{}, trees: map[ID]*tree{}}
	s.cat = r.command("cat-file", "--batch-command", "--buffer")
	in, inErr := s.cat.StdinPipe()
	out, outErr := s.cat.StdoutPipe()
	startErr := s.cat.Start()
	s.err = s.cat.explain(cmp.Or(inErr, outErr, startErr))
	if s.err == nil {
		s.in = in
		s.out = bufio.NewReaderSize(out, 64<<10)
	}
	return s
}

// Err returns the first error that the store met.
func (s *Store) Err() error { return s.err }

// Fail records an error of the caller's, if it is the first.
func (s *Store) Fail(err error) { s.err = cmp.Or(s.err, err) }

// Close ends the Git processes.
func (s *Store) Close() {
	for _, helper := range s.helpers {
		helper.Close()
	}
	if s.in != nil {
		// The process only reads, so nothing is cut short and no error matters.
		_ = s.in.Close()
		_ = s.cat.Process.Kill()
		go func() { _ = s.cat.Wait() }()
		s.in = nil
	}
}

// Resolve returns the object that each name stands for, or none.
func (s *Store) Resolve(names ...string) []ID {
	ids := make([]ID, len(names))
	s.request("info", names, func(i int, o object) { ids[i] = o.id })
	return ids
}

// Commit returns the commit that a revision names, or none.
func (s *Store) Commit(rev string) ID {
	if rev == "" || strings.ContainsAny(rev, "\n\x00") {
		return ""
	}
	return s.Resolve(rev + "^{commit}")[0]
}

// Blobs hands each blob to read, one at a time and in any order, with its index in ids and its
// whole size. The data is cut at MaxRead and lasts only for the call. read must not use the store.
func (s *Store) Blobs(ids []ID, read func(i int, data []byte, size int)) {
	s.prefetch(ids)
	s.share(ids, func(i int, o object) { read(i, o.data, o.size) })
}

// Blob returns a blob, cut at MaxRead, and its whole size.
func (s *Store) Blob(id ID) (data []byte, size int) {
	s.Blobs([]ID{id}, func(_ int, part []byte, whole int) {
		data = slices.Clone(part)
		size = whole
	})
	return data, size
}

// Stream hands a blob of any size to read.
func (s *Store) Stream(id ID, read func(io.Reader)) {
	if draft, ok := s.drafts[id]; ok {
		read(strings.NewReader(string(draft.data)))
		return
	}
	s.Fail(s.Repo.command("cat-file", "blob", string(id)).stream(nil, func(r io.Reader) error {
		read(r)
		_, err := io.Copy(io.Discard, r)
		return err
	}))
}

func (s *Store) objects(ids []ID, read func(int, object)) {
	names := make([]string, 0, len(ids))
	places := make([]int, 0, len(ids)) // These are the names' positions in ids.
	for i, id := range ids {
		if draft, ok := s.drafts[id]; ok {
			read(i, draft)
		} else {
			names = append(names, string(id))
			places = append(places, i)
		}
	}
	s.request("contents", names, func(i int, o object) {
		if o.id == "" {
			s.Fail(fmt.Errorf("object %s is missing from the repository; "+
				"run `git fetch`, or `git fsck` to see the damage", names[i]))
			return
		}
		read(places[i], o)
	})
}

func (s *Store) request(command string, names []string, read func(int, object)) {
	if s.err != nil || len(names) == 0 {
		return
	}
	batch := command + " " + strings.Join(names, "\n"+command+" ") + "\nflush\n"
	// Git answers nothing before the flush, so this write cannot block on our reading.
	_, err := io.WriteString(s.in, batch)
	for i := 0; i < len(names) && err == nil; i++ {
		var o object
		o, err = s.next(command == "contents")
		if err == nil {
			read(i, o)
		}
	}
	if err != nil {
		_ = s.in.Close() // lets Git end, so that its message can be read
		s.in = nil
		s.Fail(cmp.Or(s.cat.explain(s.cat.Wait()), err))
	}
}

func (s *Store) next(contents bool) (object, error) {
	line, err := s.out.ReadString('\n')
	if err != nil || strings.HasSuffix(line, " missing\n") || strings.HasSuffix(line, " ambiguous\n") {
		return object{}, err
	}
	id, rest, _ := strings.Cut(line[:len(line)-1], " ")
	kind, size, _ := strings.Cut(rest, " ")
	o := object{id: ID(id), kind: kind}
	o.size, err = strconv.Atoi(size)
	if err != nil || !contents {
		return o, err
	}
	keep := o.size
	if kind != "tree" {
		keep = min(keep, MaxRead)
	}
	s.buffer = slices.Grow(s.buffer[:0], keep)[:keep]
	_, err = io.ReadFull(s.out, s.buffer)
	if err == nil {
		_, err = s.out.Discard(o.size - keep + 1)
	}
	o.data = s.buffer
	return o, err
}

// Hash returns the ID that content has as a blob, in a repository whose IDs have that length.
func Hash(data []byte, idLength int) ID { return hash("blob", data, idLength) }

func hash(kind string, data []byte, idLength int) ID {
	h := sha1.New()
	if idLength == 2*sha256.Size {
		h = sha256.New()
	}
	h.Write([]byte(kind + " " + strconv.Itoa(len(data)) + "\x00"))
	h.Write(data)
	return ID(hex.EncodeToString(h.Sum(nil)))
}
