package arm

import "testing"

func TestProcessorsShareTracesOnlyWhileTheirFlashAgrees(t *testing.T) {
	const constantAddr = mainAddr + 8
	var benches []*bench
	for _, constant := range []uint32{1, 1, 1, 2, 2} {
		b := &bench{t: t}
		b.CPU = New(Config{Model: M0, FlashSize: 16 << 10, RAMSize: 4 << 10, Bus: b})
		b.WriteFlash(0, le.AppendUint32(le.AppendUint32(nil, stackTop), mainAddr|1))
		b.WriteFlash(mainAddr, assemble("4801 | ldr r0, [pc, #4] \n e7fd | b .-2"))
		b.WriteFlash(constantAddr, le.AppendUint32(nil, constant))
		if b.Reset(0); len(benches) > 0 && !b.ShareTraces(benches[0].CPU) {
			t.Fatal("they are not found alike")
		}
		benches = append(benches, b)
	}
	want := func(constants []uint32, members ...int) {
		t.Helper()
		for i, b := range benches {
			b.run(1000)
			b.want("r0", b.Reg(0), constants[i])
			b.want("the size of its cohort", uint32(len(b.cache.cohort.members)), uint32(members[i]))
		}
	}
	want([]uint32{1, 1, 1, 2, 2}, 3, 3, 3, 2, 2)
	benches[1].WriteFlash(constantAddr, []byte{3}) // of a trace that another has made
	benches[3].WriteFlash(0x2000, []byte{3})       // of none
	want([]uint32{1, 3, 1, 2, 2}, 2, 1, 2, 2, 2)

	hooked := New(benches[0].config)
	if hooked.SetHooks(Hook{Address: mainAddr}); hooked.ShareTraces(New(hooked.config)) {
		t.Error("one with a hook shares with one without")
	}
}
