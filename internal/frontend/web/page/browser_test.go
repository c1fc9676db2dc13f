package page_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"bitcade/internal/frontend/web"
	"bitcade/internal/frontend/web/site"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

// The tests share one Chromium, in which each has a profile of its own.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop []context.CancelFunc
}

func TestMain(m *testing.M) {
	m.Run()
	for _, stop := range chromium.stop {
		stop()
	}
}

func browser(t testing.TB) context.Context {
	path := testenv.Chromium(t)
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], // which turn background networking off
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("mute-audio", true),
			chromedp.Flag("audio-buffer-size", "2048"),
			chromedp.Flag("allow-pre-commit-input", true), // or a key that comes before the first picture is dropped
			// Fewer processes pass fewer messages.
			chromedp.Flag("in-process-gpu", true),
			chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
			chromedp.Flag("disable-features", "AudioServiceOutOfProcess,SpareRendererForSitePerProcess"),
			chromedp.StartTimeout(patience),
		)
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stop := chromedp.NewContext(allocator)
		chromium.ctx, chromium.stop, chromium.err = ctx, []context.CancelFunc{stop, stopAllocator}, chromedp.Do(ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.ctx
}

// A host starts serving the page, with firmware or without, and returns its URL.
type host func(testing.TB, firmware.Set) string

var hosts = []struct {
	name  string
	start host
}{{"serve", server}, {"static", staticHost}}

// The hosts share all but their line to the board, and some tests are of the static site alone.
var bothHosts = flag.Bool("both-hosts", os.Getenv("BITCADE_REQUIRE_TOOLS") == "1", "repeat the server's tests on the static site, as CI does")

func onBothHosts(t *testing.T, test func(*testing.T, host)) {
	browser(t) // skip before anything is built
	for _, h := range hosts {
		if h.name == "static" && !*bothHosts {
			continue
		}
		t.Run(h.name, func(t *testing.T) { t.Parallel(); test(t, h.start) })
	}
}

func server(t testing.TB, set firmware.Set) string {
	address, _ := serve(t, "127.0.0.1:0", web.Options{Firmware: set})
	return "http://" + address + "/"
}

func serve(t testing.TB, address string, o web.Options) (actual string, stop func()) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := web.Serve(ctx, listener, o); err != nil {
			t.Error(err)
		}
	})
	stop = func() { cancel(); serving.Wait() }
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

var bareSite = sync.OnceValues(site.Build)

func builtSite(t testing.TB, set firmware.Set) site.Site {
	built, err := bareSite()
	if err != nil {
		t.Fatal(err)
	}
	return built.With(set)
}

// staticHost knows nothing but files, and has the site in a folder.
func staticHost(t testing.TB, set firmware.Set) string { return hostOf(t, builtSite(t, set)) }

func hostOf(t testing.TB, built site.Site) string {
	const folder = "blog/games/"
	files := fstest.MapFS{}
	for name, data := range built {
		files[folder+name] = &fstest.MapFile{Data: data}
	}
	static := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(static.Close)
	return fmt.Sprintf("%s/%s", static.URL, folder)
}

func firmwareIn(t testing.TB, path string) firmware.Set {
	return firmware.Set{hextest.LoadFirmware(t, path)}
}

func v1Firmware(t testing.TB) firmware.Set { return firmwareIn(t, testenv.MicroPython101(t)) }
