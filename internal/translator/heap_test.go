package translator_test

import (
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

func TestNoGameLeavesTheFirstBlockOfAV1sHeapFree(t *testing.T) {
	const look = `wait 2500ms; type "\x03"; expect serial ">>>"
		type "import gc, micropython; gc.collect(); micropython.mem_info(1)\r"; expect serial "00400: "`
	onEachRuntime(t, func(t *testing.T, r runtime) {
		if r.model != model.V1 {
			t.Skip("a V2's allocator is sound")
		}
		for _, folder := range []string{"../../games/deep", "../../games/clicker", "testdata/games/tetris"} {
			board := r.start(t, 1, translated(t, readFolder(t, folder), "Play").Modules.Files...)
			var printed strings.Builder
			for _, event := range simtest.Only(sim.SerialEvent, simtest.Run(t, board, look)) {
				printed.WriteString(event.Text)
			}
			if strings.Contains(printed.String(), "00000: .") {
				t.Errorf("%s:\n%s", folder, &printed)
			}
		}
	})
}
