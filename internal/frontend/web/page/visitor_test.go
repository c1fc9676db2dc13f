package page_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is only ever used up by a test that fails.
const patience = 90 * time.Second

// A visitor uses the page in one tab, with real key, mouse and touch events.
type visitor struct {
	testing.TB
	ctx context.Context
}

// visit opens a page in a new profile. An exception or a breach of the page's policy fails the test.
func visit(t testing.TB, url string, setUp ...chromedp.Action[chromedp.Void]) visitor {
	return newTab(t, browser(t), url, setUp, chromedp.WithNewBrowserContext())
}

// alsoVisit opens another tab in the same profile.
func (v visitor) alsoVisit(url string) visitor { return newTab(v.TB, v.ctx, url, nil) }

func newTab(t testing.TB, parent context.Context, url string, setUp []chromedp.Action[chromedp.Void], options ...chromedp.ContextOption) visitor {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	v := visitor{t, ctx}
	v.do(chromedp.EmulateViewport(1280, 800))
	// chromedp would be told of every request, style sheet and message of the board, which no test reads.
	call(v, network.Disable, cdp.Empty{})
	call(v, css.Disable, cdp.Empty{})
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("the page says: %v", message)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-heard })
	v.do(append(setUp, beforeLoad(keepToasts), chromedp.Navigate(url))...)
	v.waitForProgram()
	return v
}

func (v visitor) check(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v visitor) do(actions ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	v.check(chromedp.Do(v.ctx, actions...))
}

func call[P, R any](v visitor, command cdp.Command[P, R], params P) {
	v.Helper()
	_, err := chromedp.Call(v.ctx, command, params)
	v.check(err)
}

// beforeLoad runs a script ahead of the page's own.
func beforeLoad(source string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: source})
		return err
	})
}

// keepToasts records passing messages, which a slow test could miss.
const keepToasts = `window.toasts = []; new MutationObserver((changes) => {
	for (const c of changes) if (c.target.id === "toasts") toasts.push(...[...c.addedNodes].map((toast) => toast.textContent))
}).observe(document, {subtree: true, childList: true})`

// An expression may use $, text and frame.
const shorthand = `const $ = (s) => document.querySelector(s), text = (s) => $(s)?.textContent ?? "", frame = $("#board")?.dataset.frame ?? "";`

func try[T any](v visitor, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(v.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](asFunction(expression)+"()", chromedp.EvalAwaitPromise))
}

func asFunction(expression string) string {
	return "(async () => {" + shorthand + " return (" + expression + ")})"
}

func evaluate[T any](v visitor, format string, args ...any) T {
	v.Helper()
	value, err := try[T](v, fmt.Sprintf(format, args...))
	v.check(err)
	return value
}

func (v visitor) run(format string, args ...any) {
	v.Helper()
	evaluate[chromedp.Void](v, format, args...)
}

func (v visitor) eventually(what string, holds func() bool) {
	v.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			state, _ := try[string](v, `[frame, toasts, ...["#title", "#time", "#badge", "#connection", "#problems", "#serial"].map(text)].join(" | ")`)
			v.Fatalf("never true: %s\nthe page has: %s", what, state)
		}
	}
}

// poll tries a condition for a second within the page, which costs far less than asking each time.
const poll = `(async (holds) => {
	for (let tries = 0; tries < 50; tries++) {
		if (await holds().catch(() => false)) return true;
		await new Promise((resolve) => setTimeout(resolve, 20));
	}
	return false;
})`

func (v visitor) waitFor(format string, args ...any) {
	v.Helper()
	condition := fmt.Sprintf(format, args...)
	v.eventually(condition, func() bool {
		holds, _ := try[bool](v, poll+"("+asFunction(condition)+")") // it fails while a page loads
		return holds
	})
}

// glimpse waits for a state that an action brings about, and that may pass before a slow test looks.
func (v visitor) glimpse(condition string, action func()) {
	v.Helper()
	v.run(`(window.glimpsed = false, new MutationObserver(async (_, observer) => {
		if (await %s()) window.glimpsed = true, observer.disconnect();
	}).observe(document, {subtree: true, childList: true, attributes: true}))`, asFunction(condition))
	action()
	v.waitFor(`window.glimpsed /* %s */`, condition)
}

func (v visitor) waitForText(selector, want string) {
	v.Helper()
	v.waitFor(`text(%q).includes(%q)`, selector, want)
}

func (v visitor) waitForToast(want string) {
	v.Helper()
	v.waitFor(`toasts.some((toast) => toast.includes(%q))`, want)
}

// waitForFrame takes a regular expression.
func (v visitor) waitForFrame(pattern string) { v.Helper(); v.waitFor(`/%s/.test(frame)`, pattern) }

func (v visitor) waitForProgram() {
	v.Helper()
	v.waitFor(`document.title.includes("·") && !window.stale`)
}

func (v visitor) waitForPoints(points int) {
	v.Helper()
	v.waitFor(`text("#readout .value") === "%d"`, points)
}

func (v visitor) reload() {
	v.Helper()
	v.run(`window.stale = true`)
	v.do(chromedp.Reload())
	v.waitForProgram()
}

func (v visitor) click(selector string) {
	v.Helper()
	v.waitFor(`$(%q).checkVisibility()`, selector)
	v.run(`$(%q).scrollIntoView({block: "nearest"})`, selector)
	v.do(chromedp.MouseClickXY(v.centre(selector)))
}

func (v visitor) centre(selector string) (x, y float64) {
	v.Helper()
	box := evaluate[map[string]float64](v, `$(%q).getBoundingClientRect().toJSON()`, selector)
	return box["x"] + box["width"]/2, box["y"] + box["height"]/2
}

// choose sets a list or a slider.
func (v visitor) choose(selector, value string) {
	v.Helper()
	v.run(`["input", "change"].forEach((type) => { $(%[1]q).value = %[2]q; $(%[1]q).dispatchEvent(new Event(type)) })`, selector, value)
}

// key takes a name such as "a", "ArrowLeft" or "Ctrl+Shift+z".
func (v visitor) key(kind input.DispatchKeyEventType, name string) {
	v.Helper()
	event := input.DispatchKeyEventParams{Type: kind}
	if rest, ok := strings.CutPrefix(name, "Ctrl+"); ok {
		name, event.Modifiers = rest, int64(chromedp.ModifierCtrl)
	}
	if rest, ok := strings.CutPrefix(name, "Shift+"); ok {
		name, event.Modifiers = rest, event.Modifiers|int64(chromedp.ModifierShift)
	}
	event.Key, event.Code = name, name
	event.WindowsVirtualKeyCode = map[string]int64{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
	}[name]
	if name == "Enter" && event.Modifiers == 0 {
		event.Text = "\r"
	}
	call(v, input.DispatchKeyEvent, event)
}

func (v visitor) press(keys ...string) {
	v.Helper()
	for _, name := range keys {
		v.key(input.DispatchKeyEventTypeKeyDown, name)
		v.key(input.DispatchKeyEventTypeKeyUp, name)
	}
}

func (v visitor) write(text string) {
	v.Helper()
	call(v, input.InsertText, input.InsertTextParams{Text: text})
}

// rewrite replaces the editor's text.
func (v visitor) rewrite(text string) {
	v.Helper()
	v.run(`($("#source").focus(), $("#source").select())`)
	v.write(text)
}

// touch puts a finger on each of some elements, or with none lifts them all.
func (v visitor) touch(selectors ...string) {
	v.Helper()
	event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	for i, selector := range selectors {
		x, y := v.centre(selector)
		event.Type = input.DispatchTouchEventTypeTouchStart
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: x, Y: y, ID: new(float64(i))})
	}
	call(v, input.DispatchTouchEvent, event)
}

// tapWhileHolding taps one element with a second finger, while touch has left the first on another.
func (v visitor) tapWhileHolding(held, tapped string) {
	v.Helper()
	v.touch(held, tapped)
	x, y := v.centre(tapped)
	lifted := []*input.TouchPoint{{X: x, Y: y, ID: new(1.0)}}
	call(v, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: lifted})
}

func (v visitor) save(name string, data []byte) string {
	path := filepath.Join(v.TempDir(), name)
	v.check(os.WriteFile(path, data, 0o644))
	return path
}

// upload answers a file input's dialog.
func (v visitor) upload(selector, name string, data []byte) {
	v.Helper()
	v.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{v.save(name, data)}))
}

func (v visitor) drop(name string, data []byte) {
	v.Helper()
	dragged := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{v.save(name, data)}, DragOperationsMask: 1}
	drag := func(kind input.DispatchDragEventType, x float64) {
		call(v, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: 300, Data: dragged})
	}
	drag("dragEnter", 900)
	v.waitFor(`!$("#drop-zone").hidden`)
	drag("drop", 300) // on another element than it was last over
}

func (v visitor) download(format, name string) []byte {
	v.Helper()
	return v.downloadBy(name, "#show-downloads", "[data-export="+format+"]")
}

// downloadBy clicks some things in turn, and returns the file that this saves.
func (v visitor) downloadBy(name string, clicks ...string) []byte {
	v.Helper()
	dir := v.TempDir()
	_, err := chromedp.CallBrowser(v.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(v.ctx).BrowserContextID,
	})
	v.check(err)
	for _, selector := range clicks {
		v.click(selector)
	}
	var data []byte
	v.eventually(name+" is downloaded", func() bool {
		data, _ = os.ReadFile(filepath.Join(dir, name))
		return len(data) > 0
	})
	return data
}
