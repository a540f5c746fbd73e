package site

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// DefaultPort is tried first, so that a bookmark keeps working.
const DefaultPort = 7665

// A Server answers each request from the pool as it is at that moment, with what is not committed yet.
type Server struct {
	Options
	// WithPool opens the pool for the length of a call.
	WithPool func(func(*standing.Pool) error) error

	busy sync.Mutex // One pool is open at a time, which bounds the memory.
}

// Listen opens a port on loopback. For port 0 it takes any that is free.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers requests until the listener fails.
func (srv *Server) Serve(listener net.Listener) error {
	server := &http.Server{Handler: srv, ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}

func (srv *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
	// Without this, another site could run the search data as a script of its own, and read it.
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	if !namesLoopback(r.Host) {
		http.Error(w, "This server answers only to localhost and 127.0.0.1.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This server only reads.", http.StatusMethodNotAllowed)
		return
	}
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), overviewFile)
	content, err := srv.file(name)
	switch {
	case errors.Is(err, errNoPage):
		http.Error(w, "There is no such page. Its item may have moved.", http.StatusNotFound)
	case err != nil:
		http.Error(w, "The pool could not be read: "+plain.Error(err), http.StatusInternalServerError)
	default:
		header.Set("Content-Type", mediaType(name))
		_, _ = io.WriteString(w, content) // The reader may have left.
	}
}

// namesLoopback reports whether a request was meant for this computer. A web page can make its own
// name lead here, but its requests still carry that name. The port may differ, as it does through a tunnel.
func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || name == "127.0.0.1" || name == "::1"
}

var errNoPage = errors.New("no such page")

func (srv *Server) file(name string) (content string, err error) {
	if slices.Contains(assetFiles, name) {
		return asset(name)
	}
	if !slices.Contains(fixedFiles, name) && path.Dir(name) != itemFolder {
		return "", errNoPage
	}
	srv.busy.Lock()
	defer srv.busy.Unlock()
	err = srv.WithPool(func(pool *standing.Pool) error {
		content, err = srv.fileOf(pool, name)
		return err
	})
	return content, err
}

func (srv *Server) fileOf(pool *standing.Pool, name string) (content string, err error) {
	if !srv.Private { // Every account on the computer can reach loopback.
		isPrivate := func(it *standing.Item) bool { return it.Origin == standing.FromPrivate }
		pool.Items = slices.DeleteFunc(pool.Items, isPrivate)
	}
	options := srv.Options
	options.FreeText = true
	s, err := newSite(pool, options)
	if err != nil {
		return "", err
	}
	defer s.close()
	s.showsNeighbours = true
	if slices.Contains(fixedFiles, name) {
		content = s.fixedFile(name)
		return content, s.err
	}
	at := slices.IndexFunc(pool.Items, func(it *standing.Item) bool { return atTop.href(it) == name })
	if at < 0 {
		return "", errNoPage
	}
	content = s.itemPage(pool.Items[at])
	return content, s.err
}

func mediaType(name string) string {
	subtype := strings.TrimPrefix(path.Ext(name), ".")
	if subtype == "js" {
		subtype = "javascript"
	}
	return fmt.Sprintf("text/%s; charset=utf-8", subtype)
}
