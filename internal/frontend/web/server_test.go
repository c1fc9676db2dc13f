package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"bitcade/internal/frontend/web/tab"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

const patience = time.Minute

// start returns the address of a new server on loopback.
func start(t testing.TB, o Options) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := Serve(t.Context(), listener, o); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(serving.Wait)
	return listener.Addr().String()
}

// A client speaks for a tab.
type client struct {
	testing.TB
	*websocket.Conn
}

func dial(t testing.TB, address string) client {
	conn, _, err := websocket.Dial(t.Context(), "ws://"+address+"/board", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return client{t, conn}
}

func (c client) send(format string, args ...any) {
	if err := c.Write(c.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)); err != nil {
		c.Fatal(err)
	}
}

// next returns the body of the next message of a type that holds some text.
func (c client) next(kind, holding string) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(c.Context(), patience)
	defer cancel()
	for {
		var reply struct {
			Type string
			Body json.RawMessage
		}
		if err := wsjson.Read(ctx, c.Conn, &reply); err != nil {
			return nil, err
		}
		if reply.Type == kind && strings.Contains(string(reply.Body), holding) {
			return reply.Body, nil
		}
	}
}

func (c client) want(kind, holding string) {
	c.Helper()
	if _, err := c.next(kind, holding); err != nil {
		c.Fatalf("waiting for %s with %s: %v", kind, holding, err)
	}
}

// dialWhenFree tries until the server has a board to give.
func dialWhenFree(t testing.TB, address string) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := dial(t, address).next("hello", ""); err == nil {
			return
		}
	}
	t.Fatal("no board was freed")
}

func get(t *testing.T, address, path string, header http.Header) (*http.Response, string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header, request.Host = header, header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func TestOnlyOurOwnPageIsAnswered(t *testing.T) {
	address := start(t, Options{})
	_, port, _ := net.SplitHostPort(address)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{address, "", 200},
		{address, "http://" + address, 200},
		{"LocalHost:" + port, "http://localhost:" + port, 200},
		{"[::1]:" + port, "", 200},
		{"other.example:" + port, "", 403},
		{"other.example:" + port, "http://other.example:" + port, 403},
		{"localhost.other.example", "", 403},
		{"192.0.2.1:" + port, "", 403},
		{address, "http://other.example", 403},
		{address, "http://127.0.0.1:1", 403},
		{address, "null", 403},
	} {
		header := http.Header{"Host": {c.host}, "Origin": {c.origin}}
		if response, _ := get(t, address, "/", header); response.StatusCode != c.want {
			t.Errorf("Host %q and Origin %q: %s", c.host, c.origin, response.Status)
		}
		conn, _, err := websocket.Dial(t.Context(), "ws://"+address+"/board", &websocket.DialOptions{Host: c.host, HTTPHeader: http.Header{"Origin": {c.origin}}})
		if (err == nil) != (c.want == 200) {
			t.Errorf("a board for Host %q and Origin %q: %v", c.host, c.origin, err)
		}
		if err == nil {
			_ = conn.CloseNow()
		}
	}
}

func TestAServerOnANetworkAnswersToAddressesAndItsName(t *testing.T) {
	for host, want := range map[string]bool{"192.0.2.1:8055": true, "Teacher.local:8055": true, "other.example:8055": false, "": false} {
		if isOurHost(host, "teacher.local", false) != want {
			t.Errorf("%q: want %v", host, want)
		}
	}
}

func servedFile(t *testing.T, text string) (*program.Program, string) {
	path := filepath.Join(t.TempDir(), "main.py")
	save(t, path, text)
	p, err := program.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return p, path
}

// save renames a whole file into place, since a write could be heard as two saves.
func save(t *testing.T, path, text string) {
	draft := filepath.Join(t.TempDir(), "draft")
	if err := errors.Join(os.WriteFile(draft, []byte(text), 0o644), os.Rename(draft, path)); err != nil {
		t.Fatal(err)
	}
}

func TestNoOtherFileCanBeRead(t *testing.T) {
	p, path := servedFile(t, "pass")
	beside := filepath.Join(filepath.Dir(path), "private.py")
	save(t, beside, "secret = 1")
	t.Chdir(filepath.Dir(path))
	address := start(t, Options{Programs: []*program.Program{p}})
	for _, path := range []string{"/private.py", "/main.py", "/../private.py", "/%2e%2e/private.py", "/js/..%2f..%2fprivate.py"} {
		if response, body := get(t, address, path, http.Header{}); response.StatusCode == 200 || strings.Contains(body, "secret") {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
	c := dial(t, address)
	for _, name := range []string{"private.py", beside, "."} {
		c.send(`{"type":"open","game":%q}`, name)
		c.want("refused", "no game called")
	}
}

func TestEveryTabHearsOfASave(t *testing.T) {
	p, path := servedFile(t, "first = 1")
	address := start(t, Options{Programs: []*program.Program{p}})
	tabs := []client{dial(t, address), dial(t, address)}
	for _, c := range tabs {
		c.want("hello", `"name":"main.py"`)
	}
	for _, step := range [][2]string{{"\x00\x00", "not plain text"}, {"second = 2", "second = 2"}} {
		save(t, path, step[0])
		for _, c := range tabs {
			c.want("changed", "")
			c.send(`{"type":"read","asked":1,"served":true}`)
			c.want("answer", step[1])
		}
	}
}

func TestBoardsAreLimitedAndFreed(t *testing.T) {
	address := start(t, Options{mostBoards: 2})
	var tabs []client
	for range 2 {
		tabs = append(tabs, dial(t, address))
		tabs[len(tabs)-1].want("hello", "")
	}
	if _, err := dial(t, address).next("hello", ""); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Fatalf("a third tab: %v", err)
	}
	_ = tabs[0].CloseNow()
	dialWhenFree(t, address)
}

func TestExtraBoardsAreSharedOutAndFreed(t *testing.T) {
	address := start(t, Options{mostExtras: 2})
	first, second := dial(t, address), dial(t, address)
	const three = `{"type":"open","game":"clicker","seats":[{},{},{}],"chosen":1}`
	first.send(three)
	first.want("opened", "")
	first.send(three)
	first.want("opened", "")
	second.send(three)
	second.want("refused", "no more boards")
	first.send(`{"type":"open","game":"clicker"}`)
	first.want("opened", "")
	second.send(three)
	second.want("opened", "")
}

func TestAStalledTabHoldsUpNoRoomAndAClosedOneLeavesIt(t *testing.T) {
	address := start(t, Options{writeTimeout: time.Hour})
	stalled, c := dial(t, address), dial(t, address)
	stalled.send(`{"type":"join","text":"a"}`)
	stall(stalled)
	c.send(`{"type":"join","text":"A"}`)
	c.want("room", `"others":1`)
	_ = stalled.CloseNow()
	c.want("room", `"others":0`)
}

func TestAnOversizedUploadEndsItsConnection(t *testing.T) {
	c := dial(t, start(t, Options{}))
	c.send(`{"type":"open","files":[{"name":"big.hex","data":"%s"}]}`, strings.Repeat("A", 11<<20))
	c.want("refused", "limit of 8 MB")
	_ = c.Write(t.Context(), websocket.MessageText, make([]byte, tab.MaxMessageSize+1)) // it may be cut off
	if _, err := c.next("refused", ""); err == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the server read it: %v", err)
	}
}

// stall has the server write more to a tab than the network will hold, and reads none of it.
func stall(c client) {
	c.want("hello", "")
	source, _ := json.Marshal([]byte(strings.Repeat("<", 6<<20))) // JSON makes six bytes of each
	c.send(`{"type":"read","asked":1,"files":[{"name":"long.py","data":%s}]}`, source)
}

func TestAStalledTabHoldsUpNoOther(t *testing.T) {
	address := start(t, Options{writeTimeout: time.Hour})
	stalled := dial(t, address)
	stall(stalled)
	if _, _, err := stalled.Reader(t.Context()); err != nil { // the answer has begun, and goes no further
		t.Fatal(err)
	}
	c := dial(t, address)
	c.send(`{"type":"open","game":"clicker"}`)
	c.send(`{"type":"down","button":"a"}`)
	c.want("view", `"frame":"10000`)
}

func TestAStalledTabLosesItsBoard(t *testing.T) {
	address := start(t, Options{mostBoards: 1, writeTimeout: time.Second})
	stall(dial(t, address))
	dialWhenFree(t, address)
}

// BenchmarkThirtyTabs gives the pace of the slowest of 30 tabs that run a sleeping program on a V1.
func BenchmarkThirtyTabs(b *testing.B) {
	idle, err := program.Open("../../../testdata/programs/idle.py")
	if err != nil {
		b.Fatal(err)
	}
	microPython := hextest.LoadFirmware(b, testenv.MicroPython101(b))
	address := start(b, Options{Programs: []*program.Program{idle}, Firmware: firmware.Set{microPython}})
	slowest := 1e9
	for b.Loop() {
		paces := make([]float64, 30)
		var tabs sync.WaitGroup
		for i := range paces {
			c := dial(b, address)
			c.send(`{"type":"open","served":true}`)
			tabs.Go(func() { paces[i] = c.pace(10 * time.Second) })
		}
		tabs.Wait()
		for _, pace := range paces {
			slowest = min(slowest, pace)
		}
	}
	b.ReportMetric(slowest, "×realtime")
}

// pace returns board time over wall time, and hangs up.
func (c client) pace(length time.Duration) float64 {
	defer func() { _ = c.CloseNow() }()
	var began time.Time
	for {
		var clock struct{ Ms float64 }
		body, err := c.next("clock", "")
		if err := errors.Join(err, json.Unmarshal(body, &clock)); err != nil {
			c.Error(err)
			return 0
		}
		if began.IsZero() {
			began = time.Now().Add(-time.Duration(clock.Ms) * time.Millisecond)
		} else if passed := time.Since(began); passed >= length {
			return clock.Ms / 1000 / passed.Seconds()
		}
	}
}
