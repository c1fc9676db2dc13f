package page_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
	"golang.org/x/tools/txtar"

	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/testenv"
)

// BenchmarkDesk times a class on the ready-made Dice, from the drop of its zip to the last verdict.
// Each pupil hands in a .py and a .hex, and the programs are that lesson's samples, right and wrong.
// page-MB is the most memory that the tab and its workers held, server-MB is the server's largest
// heap, and settle-ms is from a key to the new mark. It needs Linux, and -benchtime 1x.
func BenchmarkDesk(b *testing.B) {
	browser(b)
	set := firmwareIn(b, testenv.MicroPython111(b))
	for _, h := range hosts {
		for _, pupils := range []int{30, 300} {
			b.Run(fmt.Sprint(h.name, "/", pupils), func(b *testing.B) {
				v := visit(b, h.start(b, set)+"desk.html?assignment=Dice")
				class := v.save("class.zip", zipOfClass(b, diceClass(v, set, pupils)...))
				runtime.GC()
				var heap uint64
				for b.Loop() {
					v.bring(class)
					for !evaluate[bool](v, `!$("#gradebook").disabled && $("#played").value === %d`, pupils) {
						var stats runtime.MemStats
						runtime.ReadMemStats(&stats)
						heap = max(heap, stats.HeapInuse)
						time.Sleep(250 * time.Millisecond)
					}
				}
				if b.ReportMetric(v.largestTab(), "page-MB"); h.name == "serve" {
					b.ReportMetric(float64(heap)/1e6, "server-MB")
				}
				v.run(`void (location.hash = "#pupil-0-0")`)
				v.waitFor(`$(".chosen.pass")`)
				b.ReportMetric(evaluate[float64](v, `new Promise((resolve) => {
					const [start, before] = [performance.now(), text(".score")];
					new MutationObserver(() => text(".score") !== before && resolve(performance.now() - start)).observe($(".leaf"), {subtree: true, childList: true});
					dispatchEvent(new KeyboardEvent("keydown", {key: "f"}));
				})`), "settle-ms")
			})
		}
	}
}

func diceClass(v visitor, set firmware.Set, pupils int) (files []string) {
	samples, err := txtar.ParseFile(testenv.Path(v, "internal/classroom/lessons/testdata/dice.txtar"))
	v.check(err)
	python := slices.DeleteFunc(samples.Files, func(f txtar.File) bool { return path.Ext(strings.Fields(f.Name)[0]) != ".py" })
	for i := range pupils {
		source := fmt.Sprintf("%s# %d\n", python[i%len(python)].Data, i)
		p, err := program.FromFile("main.py", []byte(source))
		v.check(err)
		hex, err := p.Hex(program.Options{Firmware: set})
		v.check(err)
		name := fmt.Sprintf("P%d_%c%c_Dice", 1+i/30, 'A'+i%30/6, 'a'+i%6)
		files = append(files, name+".py="+source, name+".hex="+string(hex.Bytes()))
	}
	return files
}

// largestTab is the peak resident memory of the largest renderer, in megabytes.
func (v visitor) largestTab() (megabytes float64) {
	found, err := chromedp.CallBrowser(v.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	v.check(err)
	for _, process := range found.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID)) // it may just have ended
		if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); peak != nil && process.Type == "renderer" {
			kilobytes, _ := strconv.ParseFloat(string(peak[1]), 64)
			megabytes = max(megabytes, kilobytes/1000)
		}
	}
	return megabytes
}
