package page_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// fragmentOf writes version 1 of the format, which must always open.
func fragmentOf(json string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(json)) // a buffer takes everything
	_ = w.Close()
	return "#program=1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func oneFile(text string) string {
	return `{"name":"<b>gift","files":[{"name":"main.py","text":"` + text + `"}]}`
}

// noise is text that does not compress.
func noise(length int) string {
	data := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	return base64.StdEncoding.EncodeToString(data)
}

func (v visitor) share() (link, frameSource string) {
	v.Helper()
	v.click("#show-share")
	v.waitFor(`$("#share").open`)
	defer v.closeDialog()
	return evaluate[string](v, `$("#share-link").value`), evaluate[string](v, `$("#share-frame").value.split('"')[1]`)
}

func TestASharedLinkOpensAsANewProjectAndEmbeds(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		url := start(t, v1Firmware(t))
		v := visit(t, url+"?game=clicker")
		if link, _ := v.share(); link != url+"?game=clicker" {
			t.Errorf("a game as it came is %s", link)
		}
		v.openFiles("main.py", "pass", "helper.py", "picture = '09090:99999'")
		const typed = "from microbit import *\nimport helper\ndisplay.show(Image(helper.picture))  # é 猫"
		v.rewrite(typed)
		link, frameSource := v.share()
		if !strings.HasPrefix(link, url+"#program=1.") {
			t.Fatalf("the link is %s", link)
		}

		friend := visit(t, link+").") // as at the end of a sentence
		friend.waitForFrame(`^09090:99999:00000`)
		friend.waitForSource(typed)
		friend.rewrite("print('mine now')")
		friend.reload()
		friend.waitForSource("print('mine now')")
		friend.run(`location.hash = new URL(%q).hash`, link)
		friend.waitForSource(typed)
		if names := friend.projectNames(); len(names) != 2 {
			t.Errorf("opening it again after an edit leaves %q", names)
		}

		frame := visit(t, frameSource, chromedp.EmulateViewport(400, 560))
		frame.waitForFrame(`^09090:99999:00000`)
		frame.waitInView("#board, .pad")
		frame.waitFor(`!$(".top").checkVisibility() && location.hash`)
	})
}

func TestAnEditedGameIsShared(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=bug")
	v.rewrite(strings.Replace(evaluate[string](v, `$("#source").value`), "playerY, 3)", "playerY, 6)", 1))
	link, _ := v.share()
	friend := visit(t, link)
	friend.waitForFrame(`^.{14}6`)
	friend.click(`[data-program="game:bug"]`)
	friend.waitForFrame(`^.{14}3`)
}

func TestALinkThatCannotBeReadIsRefusedAndChangesNothing(t *testing.T) {
	t.Parallel()
	url, whole := server(t, nil), fragmentOf(oneFile("print('hello')"))
	v := visit(t, url+whole[:len(whole)-3])
	v.waitForToast("cut short")
	v.waitForText("#title", "Asteroids")
	v.run(`location.hash = %q`, whole)
	v.waitForText("#title", "<b>gift")

	manyFiles := strings.Join(slices.Repeat([]string{`{"name":"a.py","text":""}`}, 65), ",")
	for _, c := range []struct{ fragment, want string }{
		{whole[:len(whole)-1], "cut short"},
		{whole[:30] + whole[31:], "cut short"},
		{"#program=", "cut short"},
		{fragmentOf(`null`), "cut short"},
		{fragmentOf(`{"name":"a","files":[{"name":"main.py","text":7}]}`), "cut short"},
		{"#program=2.abc", "newer bitcade"},
		{fragmentOf(oneFile(noise(60_000))), "too large"},
		{fragmentOf(oneFile(strings.Repeat(" ", 40<<20))), "too large"},
		{fragmentOf(`{"name":"a","files":[` + manyFiles + `]}`), "too large"},
	} {
		v.run(`(toasts = [], location.hash = %q)`, c.fragment)
		v.waitForToast(c.want)
	}
	v.waitForSource("print('hello')")
	if names := v.projectNames(); len(names) != 1 {
		t.Errorf("the projects are %q", names)
	}

	v.do(chromedp.Navigate(url + "?embed" + whole[:len(whole)-3]))
	v.waitForText(".instead", "cut short")
}

func TestAProgramTooLargeForALinkIsNotGivenOne(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("big.py", "# "+noise(60_000))
	v.click("#show-share")
	v.waitForToast("too large for a link")
}
