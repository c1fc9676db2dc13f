package video

import (
	"bytes"
	"image"
	"image/gif"
	"testing"
	"time"

	"bitcade/microbit"
	"bitcade/sim"
)

func TestEachBoardHasAPlaceOfItsOwn(t *testing.T) {
	var boards []sim.Machine
	for range 5 {
		boards = append(boards, sim.NewNative(func(b *microbit.Board) {
			for !b.ButtonA.WasPressed() {
				b.Sleep(10)
			}
			b.Display.Show(microbit.Heart)
		}, sim.Options{}))
	}
	var file bytes.Buffer
	recorder := Record(sim.NewWorld(sim.WorldOptions{}, boards...), NewGIF(&file, Options{}))
	defer recorder.Close()
	script, _ := sim.ParseScript("wait 1s; on 5; shake; press a; expect image heart; on 4; never image heart for 1s")
	if err := script.Run(recorder, 3*time.Second, nil); err != nil || recorder.Finish() != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil || film.Image[0].Rect != image.Rect(0, 0, 3*width, 2*height) || len(film.Image) < shakeSwings {
		t.Fatalf("%v: not a film of two rows of three", err)
	}
	for _, change := range film.Image[1:] {
		if fifth := image.Rect(width, height, 2*width, 2*height); !change.Rect.In(fifth) {
			t.Errorf("%v changes, outside board 5's %v", change.Rect, fifth)
		}
	}
}
