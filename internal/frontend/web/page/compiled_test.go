package page_test

import "testing"

func TestTheStaticSiteCompilesABusyProgram(t *testing.T) {
	t.Parallel()
	// The worker tells the page of each module that it has made.
	const telling = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {construct(Instance, given) {
		const instance = new Instance(...given);
		new BroadcastChannel("compiled").postMessage(null);
		return instance;
	}});`
	const listening = `new BroadcastChannel("compiled").onmessage = () => { window.compiled = true; };`
	set := v1Firmware(t)
	built := builtSite(t, set)
	built["js/compiled.js"] = append([]byte(telling), built["js/compiled.js"]...)
	v := visit(t, hostOf(t, built.With(set)), beforeLoad(listening))
	v.drop("sum.py", []byte("print('sum', sum(i * i % 7 for i in range(14000)))"))
	v.waitForText("#title", "sum.py")
	v.choose("#speed", "20")
	v.waitForText("#serial", "sum 28000")
	v.waitFor(`window.compiled`)
}
