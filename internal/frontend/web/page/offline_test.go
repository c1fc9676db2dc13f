package page_test

import (
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"bitcade/internal/frontend/web/site"
)

// A publisher is a static host whose site can be replaced. With none, it cannot be reached.
// It has the browser unpack a .gz, and lets it keep every file for ten minutes.
type publisher struct {
	atomic.Pointer[site.Site]
	url string
}

func publish(t testing.TB, first site.Site) *publisher {
	p := &publisher{}
	p.Store(&first)
	host := httptest.NewServer(http.StripPrefix("/games/", p))
	t.Cleanup(host.Close)
	p.url = host.URL + "/games/"
	return p
}

func (p *publisher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	files, name := p.Load(), r.URL.Path
	if files == nil {
		panic(http.ErrAbortHandler)
	}
	if name == "" {
		name = "index.html"
	}
	data, found := (*files)[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	if strings.HasSuffix(name, ".gz") {
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.Header().Set("Cache-Control", "max-age=600")
	_, _ = w.Write(data)
}

// edition marks a site's page and one of its modules.
func edition(s site.Site, name string) site.Site {
	s = maps.Clone(s)
	s["index.html"] = slices.Concat(s["index.html"], []byte(`<i id="edition" hidden>`+name+`</i>`))
	s["js/dom.js"] = slices.Concat(s["js/dom.js"], []byte(`window.edition = "`+name+`";`))
	return s.With(nil)
}

func (v visitor) waitForEdition(name string) {
	v.Helper()
	v.waitFor(`text("#edition") === %[1]q && window.edition === %[1]q && document.title.includes("·")`, name)
}

func (v visitor) waitUntilKept() {
	v.Helper()
	v.waitFor(`navigator.serviceWorker.controller?.state === "activated"`)
}

// lookForUpdate does what a browser does after each load, and returns how the new worker fared.
func (v visitor) lookForUpdate() string {
	v.Helper()
	return evaluate[string](v, `navigator.serviceWorker.ready.then((r) => r.update()).then(({ installing, waiting }) =>
		installing ? new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state))) : waiting?.state ?? "none")`)
}

func TestTheSiteWorksOfflineAfterOneVisit(t *testing.T) {
	t.Parallel()
	browser(t)
	host := publish(t, builtSite(t, v1Firmware(t)))
	v := visit(t, host.url)
	v.waitUntilKept()
	host.Store(nil)
	call(v, network.ClearBrowserCache, cdp.Empty{})

	v.do(chromedp.Navigate(host.url + "index.html?game=clicker"))
	v.earn(0, 1)
	v.drop("sum.py", []byte("print(6 * 7)"))
	v.waitForText("#serial", "42")
}

func TestANewVersionComesWholeAndLeavesOpenTabsAlone(t *testing.T) {
	t.Parallel()
	browser(t)
	one, two := edition(builtSite(t, nil), "one"), edition(builtSite(t, nil), "two")
	host := publish(t, one)
	v := visit(t, host.url+"?game=clicker")
	v.waitUntilKept()

	halfCopied := maps.Clone(two)
	halfCopied["js/dom.js"] = one["js/dom.js"]
	host.Store(&halfCopied)
	if state := v.lookForUpdate(); state != "redundant" {
		t.Fatalf("a site that is half copied is %s", state)
	}

	host.Store(&two)
	v.earn(0, 2)
	if state := v.lookForUpdate(); state != "installed" {
		t.Fatalf("the new version is %s", state)
	}
	v.waitForToast("A new version is ready")
	other := v.alsoVisit(host.url)
	other.waitForEdition("one")
	other.waitForToast("close this site's other tabs")
	v.earn(2, 3)
	v.waitFor(`(await (await fetch("js/dom.js")).text()).endsWith('"one";')`)

	other.do(chromedp.Navigate("about:blank"))
	v.reload()
	v.waitForEdition("two")
	v.waitForPoints(3)
	v.waitFor(`(await caches.keys()).length === 1`)

	host.Store(&site.Site{})
	v.do(chromedp.Reload())
	v.waitFor(`(await navigator.serviceWorker.getRegistrations()).length === 0`)
}
