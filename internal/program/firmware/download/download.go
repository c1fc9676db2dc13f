// Package download fetches the official MicroPython releases. It is the product's only use of the network.
package download

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"bitcade/internal/emulator/model"
)

// A Release is a firmware file whose every byte is known in advance.
type Release struct {
	Name   string
	URL    string
	Size   int
	SHA256 string
}

const editorRepository = "https://raw.githubusercontent.com/microbit-foundation/python-editor-v3/"

// Pinned is the firmware of the official Python editor, each at the commit that last changed it.
var Pinned = map[model.Board]Release{
	model.V1: {
		Name:   "MicroPython 1.1.1 for V1",
		URL:    editorRepository + "fadaf6e2b9b9dfbac3fb53755eee88461919acbe/src/micropython/microbit-micropython-v1.hex",
		Size:   635_792,
		SHA256: "d3686e669677d456ece9d206a44b8acbe73ddf73e1a3211ff89b93972b953152",
	},
	model.V2: {
		Name:   "MicroPython 2.1.2 for V2",
		URL:    editorRepository + "0d530f669047626d489d330a28cc00d0012fb060/src/micropython/main/microbit-micropython-v2.hex",
		Size:   1_239_726,
		SHA256: "66fae07b71777e9e3a6b5122a27930b24cc0be5002ab9a67e92494c54a1645ef",
	},
}

// Patience is how long a download may go without an answer or more data.
const Patience = 4 * time.Second

// ErrOffline is the error when the user has turned the download off.
var ErrOffline = errors.New("BITCADE_OFFLINE is set")

// Offline reports whether the user has turned the download off.
func Offline() bool {
	value := os.Getenv("BITCADE_OFFLINE")
	return value != "" && value != "0"
}

// Fetch downloads a release and checks it, copying the bytes to progress as they arrive.
func (r Release) Fetch(ctx context.Context, patience time.Duration, progress io.Writer) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server was silent for %v", patience)) })
	defer stalled.Stop()

	data, err := r.get(ctx, io.MultiWriter(progress, watchdog{stalled, patience}))
	switch withURL, hasURL := errors.AsType[*url.Error](err); {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case hasURL:
		return nil, withURL.Err
	case err != nil:
		return nil, err
	case fmt.Sprintf("%x", sha256.Sum256(data)) != r.SHA256:
		return nil, errors.New("the file that arrived has the wrong SHA-256; a web filter or a sign-in page may have replaced it")
	}
	return data, nil
}

func (r Release) get(ctx context.Context, progress io.Writer) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %d %s", request.URL.Host, response.StatusCode, http.StatusText(response.StatusCode))
	}
	data, err := io.ReadAll(io.TeeReader(io.LimitReader(response.Body, int64(r.Size)+1), progress))
	if err != nil {
		return nil, fmt.Errorf("the connection broke off: %w", err)
	}
	return data, nil
}

// A watchdog puts off its timer at every write.
type watchdog struct {
	timer *time.Timer
	after time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.timer.Reset(w.after)
	return len(p), nil
}
