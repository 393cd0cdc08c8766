package viewer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// DefaultPort is fixed, so that bookmarks keep working.
const DefaultPort = 7455

// Server serves the viewer for one database, on the loopback interface.
type Server struct {
	database   string
	renderPage func() ([]byte, error)
	listener   net.Listener

	mu           sync.Mutex
	page         []byte
	databaseInfo fs.FileInfo // at the time that page was rendered
}

// Listen renders the page and listens on port, or on any free port if it is 0. The page is rendered again on the first
// request after the database changes.
func Listen(port int, database string, renderPage func() ([]byte, error)) (*Server, error) {
	s := &Server{database: database, renderPage: renderPage}
	_, err := s.getPage()
	if err != nil {
		return nil, err
	}
	s.listener, err = listenOnLoopback(port)
	if err != nil && port == DefaultPort {
		s.listener, err = listenOnLoopback(0) // probably in use by another viewer
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --port", err)
	}
	return s, nil
}

func listenOnLoopback(port int) (net.Listener, error) {
	return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until ctx ends.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{Handler: http.HandlerFunc(s.handleRequest), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) handleRequest(w http.ResponseWriter, r *http.Request) {
	switch {
	case !isLoopbackHost(r.Host):
		http.Error(w, "the Host header must be localhost or 127.0.0.1", http.StatusForbidden)
		return
	case r.URL.Path != "/":
		http.NotFound(w, r)
		return
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the viewer accepts only GET and HEAD", http.StatusMethodNotAllowed)
		return
	}
	page, err := s.getPage()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // the page sets the other directives
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(page) // fails only if the client has disconnected
}

// isLoopbackHost guards against DNS rebinding. It ignores the port, which a tunnel may change.
func isLoopbackHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || name == "127.0.0.1" || name == "::1"
}

func (s *Server) getPage() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	info, err := os.Stat(s.database)
	if err == nil && s.databaseInfo != nil && info.ModTime().Equal(s.databaseInfo.ModTime()) &&
		info.Size() == s.databaseInfo.Size() {
		return s.page, nil
	}
	page, err := s.renderPage()
	if err == nil {
		s.page, s.databaseInfo = page, info
	}
	return page, err
}
