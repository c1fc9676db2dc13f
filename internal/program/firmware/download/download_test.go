package download

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/testenv"
)

const content = "the firmware"

func serve(t *testing.T, handler http.HandlerFunc) (Release, *httptest.Server) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Release{URL: server.URL, Size: len(content), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}, server
}

func send(w http.ResponseWriter, text string) error {
	_, _ = io.WriteString(w, text) // the flush fails if this did
	return http.NewResponseController(w).Flush()
}

func TestSlowButSteadyDownloadSucceeds(t *testing.T) {
	const patience = 600 * time.Millisecond
	release, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for _, letter := range content {
			time.Sleep(patience / 10)
			_ = send(w, string(letter))
		}
	})
	var progress bytes.Buffer
	data, err := release.Fetch(t.Context(), patience, &progress)
	if err != nil || string(data) != content || progress.String() != content {
		t.Errorf("got %q, %v, with progress %q", data, err, &progress)
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		handler  http.HandlerFunc
		patience time.Duration
		want     string
	}{
		"not found":    {http.NotFound, Patience, "answered 404 Not Found"},
		"sign-in page": {func(w http.ResponseWriter, _ *http.Request) { _ = send(w, "<html>") }, Patience, "wrong SHA-256"},
		"endless": {func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				err = send(w, content)
			}
		}, Patience, "wrong SHA-256"},
		"cut off": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "99")
			_ = send(w, "the")
		}, Patience, "broke off"},
		"no answer": {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 50 * time.Millisecond, "silent for 50ms"},
		"stalls": {func(w http.ResponseWriter, r *http.Request) {
			_ = send(w, "the")
			<-r.Context().Done()
		}, 50 * time.Millisecond, "silent for 50ms"},
	} {
		release, _ := serve(t, c.handler)
		if data, err := release.Fetch(t.Context(), c.patience, io.Discard); data != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v", name, data, err)
		}
	}
}

func TestServerThatIsGone(t *testing.T) {
	release, server := serve(t, http.NotFound)
	server.Close()
	if _, err := release.Fetch(t.Context(), Patience, io.Discard); err == nil || !strings.Contains(err.Error(), "refused") {
		t.Errorf("got %v", err)
	}
}

func TestPinsMatchTheReleases(t *testing.T) {
	for board, path := range map[model.Board]string{model.V1: testenv.MicroPython111(t), model.V2: testenv.MicroPython212(t)} {
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		local, _ := serve(t, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
		release := Pinned[board]
		release.URL = local.URL
		if got, err := release.Fetch(t.Context(), Patience, io.Discard); err != nil || !bytes.Equal(got, want) || release.Size != len(want) {
			t.Errorf("%s: got %d bytes, %v", release.Name, len(got), err)
		}
	}
}

func TestOffline(t *testing.T) {
	for value, want := range map[string]bool{"": false, "0": false, "1": true, "yes": true} {
		if t.Setenv("BITCADE_OFFLINE", value); Offline() != want {
			t.Errorf("BITCADE_OFFLINE=%s gives %v", value, !want)
		}
	}
}
