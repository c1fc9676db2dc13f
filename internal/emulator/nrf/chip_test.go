package nrf

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/model"
	"bitcade/internal/support/radio"
)

// A bench is a chip whose core sleeps while the test works its registers.
type bench struct {
	*Chip
	t       *testing.T
	edges   []uint64 // when the outputs changed
	sent    []byte
	notices []string
	faults  []error
}

const lampPin = 28

func sleeper(address uint32) model.Segment {
	code := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, arm.RAMBase+0x4000), address+9)
	return model.Segment{Addr: address, Data: append(code, 0x30, 0xBF, 0xFD, 0xE7)} // wfi; b .-2
}

func newBench(t *testing.T, kind model.Board, segments ...model.Segment) *bench {
	t.Helper()
	if segments == nil {
		segments = []model.Segment{sleeper(0)}
	}
	b := &bench{t: t}
	chip, err := New(Config{Model: kind, Segments: segments, Wiring: b, Lamps: 1 << lampPin})
	if err != nil {
		t.Fatal(err)
	}
	b.Chip = chip
	b.wait(time.Millisecond)
	return b
}

func (b *bench) Outputs(_, _ Pins)                          { b.edges = append(b.edges, b.Now()) }
func (b *bench) Voltage(int, uint64) float64                { return 0.25 }
func (b *bench) Celsius() int                               { return 20 }
func (b *bench) Transmit(_ int, c byte)                     { b.sent = append(b.sent, c) }
func (b *bench) Samples(Samples)                            {}
func (b *bench) Pulses(Pins, uint64, uint64)                {}
func (b *bench) MadeInput(Pins, bool, bool)                 {}
func (b *bench) MadeOutput(Pins, bool)                      {}
func (b *bench) RoutedSerial(Pins)                          {}
func (b *bench) I2CStart(_ int, address uint8, _ bool) bool { return address == 0x19 }
func (b *bench) I2CWrite(c byte)                            { b.sent = append(b.sent, c) }
func (b *bench) I2CRead() byte                              { return 0x33 }
func (b *bench) I2CStop()                                   {}
func (b *bench) Broadcast(p radio.Packet)                   { b.sent = append(b.sent, p.Data...) }
func (b *bench) Alarm(int)                                  {}
func (b *bench) Unmodelled(what string)                     { b.notices = append(b.notices, what) }
func (b *bench) Restarted()                                 {}
func (b *bench) Crashed(err error)                          { b.faults = append(b.faults, err) }

func (b *bench) wait(d time.Duration) { b.Run(b.Now() + b.Cycles(d)) }

// put writes pairs of an offset and a value to a unit.
func (b *bench) put(id int, pairs ...uint32) {
	for pair := range slices.Chunk(pairs, 2) {
		(*bus)(b.Chip).Write(registerAddress(uint8(id), pair[0]), 4, pair[1])
	}
}

func (b *bench) want(id int, offset, want uint32) {
	b.t.Helper()
	if got, _ := b.readWord(registerAddress(uint8(id), offset)); got != want {
		b.t.Errorf("at %v, unit %d has %#x at %#x, want %#x", b.Duration(b.Now()), id, got, offset, want)
	}
}

func (b *bench) connect(channel uint32, from int, event uint32, to int, task uint32) {
	b.put(idPPI, ppiEndpoints+8*channel, registerAddress(uint8(from), event),
		ppiEndpoints+8*channel+4, registerAddress(uint8(to), task), ppiChenSet, 1<<channel)
}

func TestCyclesAndDurationsAgree(t *testing.T) {
	for _, kind := range []model.Board{model.V1, model.V2} {
		b := newBench(t, kind)
		for _, cycles := range []uint64{0, 1, 2, 3, 7, 1001, 24 * 3600 * b.Hz()} {
			if d := b.Duration(cycles); b.Cycles(d) != cycles || cycles > 0 && b.Cycles(d-1) != cycles-1 {
				t.Errorf("%d cycles are %v, which is %d cycles", cycles, d, b.Cycles(d))
			}
		}
	}
}

func TestTimerComparesOnReachingItsValueAndWraps(t *testing.T) {
	b, timer := newBench(t, model.V1), timerIDs[1]
	b.put(timer, timerCC, 1000, timerTasksStart, 1)
	b.wait(999 * time.Microsecond)
	b.want(timer, timerEventsCompare, 0)
	b.wait(time.Microsecond)
	b.want(timer, timerEventsCompare, 1)
	b.want(timer, timerEventsCompare+4, 0) // CC[1] is 0, where the count began
	b.want(timer, timerTasksStart, 0)
	b.wait(65 * time.Millisecond)
	b.want(timer, timerEventsCompare+4, 1)
	b.put(timer, timerTasksCapture+8, 1)
	b.want(timer, timerCC+8, 66000-65536)
}

func TestCoastingTimerKeepsItsCountAndFindsANewListener(t *testing.T) {
	b, timer := newBench(t, model.V2), timerIDs[2]
	b.put(timer, timerCC, 100, regShorts, 1, timerTasksStart, 1)
	b.wait(time.Second + 42*time.Microsecond)
	if b.alarmSet(uint8(timer)) {
		t.Error("a timer that nobody hears has an alarm")
	}
	b.put(timer, timerTasksCapture+4, 1)
	b.want(timer, timerCC+4, 42)
	b.wait(time.Millisecond)
	b.put(idGPIOTE, gpioteConfig, gpioteTaskMode|polarityToggle<<16)
	b.connect(0, timer, timerEventsCompare, idGPIOTE, gpioteTasksOut)
	start := b.Now()
	b.edges = nil
	b.wait(200 * time.Microsecond)
	if want := []uint64{start + 58*64, start + 158*64}; !slices.Equal(b.edges, want) {
		t.Errorf("edges at %v, want %v", b.edges, want)
	}
}

func TestSAADCFillsItsBufferAtTheTimersPace(t *testing.T) {
	b, timer := newBench(t, model.V2), timerIDs[2]
	const gainOfAQuarterOfVDD = 2<<8 | 1<<12
	b.put(idADC, regEnable, 1, saadcPselP, 1, saadcConfig, gainOfAQuarterOfVDD, saadcResolution, 1, saadcOversample, 2,
		saadcResultPtr, arm.RAMBase, saadcResultPtr+4, 100, saadcTasksStart, 1)
	b.connect(0, timer, timerEventsCompare, idADC, saadcTasksSample)
	b.put(timer, timerCC, 10, regShorts, 1, timerTasksStart, 1)
	b.wait(3999 * time.Microsecond)
	b.want(idADC, saadcEventsEnd, 0)
	b.wait(time.Microsecond)
	b.want(idADC, saadcEventsEnd, 1)
	if got := b.cpu.RAM()[198:202]; !slices.Equal(got, []byte{0, 1, 0, 0}) {
		t.Errorf("the buffer ends % x, want 256 and then nothing", got)
	}
	b.restart(resetRequest)
	b.put(idADC, regEnable, 1, saadcPselP, 1, saadcResultPtr, arm.RAMBase, saadcResultPtr+4, 1, saadcTasksStart, 1)
	b.wait(time.Millisecond)
	b.want(idADC, saadcEventsEnd, 0) // the reset has stopped the timer
}

func TestTWIMTakesBusTimeAndReportsAMissingDevice(t *testing.T) {
	b, twim := newBench(t, model.V2), serialBusIDs[0]
	b.cpu.RAM()[0] = 0x0F
	b.put(twim, regEnable, twimEnabled, twiAddress, 0x19, regTXPtr, arm.RAMBase, regTXPtr+4, 1, regRXPtr, arm.RAMBase+1, regRXPtr+4, 1,
		regShorts, twimTurnRound<<twimShortsLastTX|twimStop<<twimShortsLastRX, twiTasksStartTX, 1)
	b.want(twim, twiEventsStopped, 0)
	b.wait(time.Millisecond)
	b.want(twim, twiEventsStopped, 1)
	if !slices.Equal(b.sent, []byte{0x0F}) || b.cpu.RAM()[1] != 0x33 {
		t.Errorf("wrote % x and read %#x", b.sent, b.cpu.RAM()[1])
	}
	b.put(twim, twiAddress, 0x20, twiTasksStartTX, 1)
	b.wait(time.Millisecond)
	b.want(twim, twiErrorSrc, twiAddressNack)
}

func TestFlashOnlyClearsBitsUntilErased(t *testing.T) {
	b := newBench(t, model.V1)
	const address = 0x1404
	for _, step := range []struct{ mode, store, erase, want uint32 }{
		{mode: 0, store: 0x11, want: erased},
		{mode: nvmcWriteMode, store: 0xF0F0, want: 0xF0F0},
		{mode: nvmcWriteMode, store: 0xFF0F, erase: 0x1400, want: 0xF000},
		{mode: nvmcEraseMode, erase: 0x1000, want: 0xF000},
		{mode: nvmcEraseMode, erase: 0x1400, want: erased},
	} {
		b.put(idNVMC, nvmcConfig, step.mode, nvmcErasePage, step.erase|0x8000*bit(step.erase == 0))
		(*bus)(b.Chip).Write(address, 4, step.store)
		if got := binary.LittleEndian.Uint32(b.cpu.Flash()[address:]); got != step.want {
			t.Errorf("after %+v flash holds %#x", step, got)
		}
	}
}

func TestNordicsCodeIsNeverExecuted(t *testing.T) {
	const application = 0x1C000
	information := model.Segment{Addr: softDeviceMagicAt, Data: binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, softDeviceMagic), application)}
	b := newBench(t, model.V2, sleeper(0), information, sleeper(application))
	if pc := b.cpu.Reg(arm.PC); pc < application || len(b.faults) > 0 {
		t.Errorf("the core is at %#x, with faults %v", pc, b.faults)
	}
	jumpsBack := sleeper(0)
	jumpsBack.Addr = application
	if b = newBench(t, model.V2, sleeper(0), information, jumpsBack); len(b.faults) != 1 {
		t.Errorf("a jump below the application gave the faults %v", b.faults)
	}
}

// Firmware may write anything anywhere. That must neither panic nor stop time.
func TestRandomRegisterWritesAreSurvived(t *testing.T) {
	offsets := func(r *rand.Rand) uint32 {
		return []uint32{0, 0, 0, 0x100, 0x200, 0x300, 0x500, 0x500, 0x500, 0x540, 0x5F0, 0x620, 0x800, 0xFC0}[r.IntN(14)] + 4*r.Uint32N(1<<r.IntN(5))
	}
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		b := newBench(t, model.Boards[seed%2])
		for range 4000 {
			id := uint8(r.IntN(b.unitCount))
			value := []uint32{0, 1, 1, r.Uint32N(10), r.Uint32N(300), r.Uint32(), arm.RAMBase + r.Uint32N(1<<17),
				registerAddress(uint8(r.IntN(b.unitCount)), offsets(r))}[r.IntN(8)]
			if offset := offsets(r); id != idClock || offset != powerSystemOff {
				b.put(int(id), offset, value)
			}
			b.readWord(registerAddress(id, offsets(r)))
			(*bus)(b.Chip).Write(gpioBase+0x500+4*r.Uint32N(0x180), 4, r.Uint32())
			b.Receive(r.IntN(4), 'x')
			before := b.Now()
			if b.wait(5 * time.Microsecond); b.Now() <= before {
				t.Fatalf("seed %d: time stands still", seed)
			}
		}
		if slices.Sort(b.notices); len(b.notices) == 0 || slices.Contains(b.notices, "") {
			t.Errorf("seed %d: notices %q", seed, b.notices)
		}
	}
}

func TestMBRWithNoSoftDeviceIsNotExecuted(t *testing.T) {
	for size, faults := range map[int]int{0xB00: 1, 0x100: 0, 0x2000: 0} {
		standIn := sleeper(0)
		binary.LittleEndian.PutUint32(standIn.Data, arm.RAMBase+0x400)
		standIn.Data = append(standIn.Data, make([]byte, size-len(standIn.Data))...)
		if b := newBench(t, model.V2, standIn); len(b.faults) != faults {
			t.Errorf("%#x bytes: faults: %v", size, b.faults)
		}
	}
}
