package viewer

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startServer starts a server for a database file that the test may change.
func startServer(t *testing.T, renderPage func() ([]byte, error)) (url, database string) {
	database = filepath.Join(t.TempDir(), "survey.tdb")
	must(0, os.WriteFile(database, nil, 0o666))
	server := must(Listen(0, database, renderPage))
	stopped := make(chan error)
	go func() { stopped <- server.Serve(t.Context()) }()
	t.Cleanup(func() { must(0, <-stopped) })
	return server.URL(), database
}

func TestServer(t *testing.T) {
	buildCount := 0
	url, database := startServer(t, func() ([]byte, error) {
		buildCount++
		return fmt.Append(nil, "build ", buildCount), nil
	})
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("listening at %s", url)
	}
	assertResponse := func(method, host, path, expected string) {
		t.Helper()
		request := must(http.NewRequest(method, url+path, nil))
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		actual := fmt.Sprint(response.StatusCode, " ", string(must(io.ReadAll(response.Body))))
		if !strings.HasPrefix(actual, expected) {
			t.Errorf("%s %s/%s: actual %q, expected %q", method, host, path, actual, expected)
		}
	}
	for _, host := range []string{"", "localhost", "LOCALHOST:9000", "[::1]:80"} {
		assertResponse("GET", host, "", "200 build 1")
	}
	for _, host := range []string{"other.test", "localhost.other.test:80", "127.0.0.1.other.test"} {
		assertResponse("GET", host, "", "403")
	}
	assertResponse("GET", "", "survey.tdb", "404")
	assertResponse("POST", "", "", "405")
	must(0, os.WriteFile(database, []byte("more"), 0o666))
	assertResponse("GET", "", "", "200 build 2")
}
