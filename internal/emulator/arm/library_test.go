package arm

import "testing"

func TestAUnitIsBorrowedOnlyWhileFlashAndHooksAgree(t *testing.T) {
	const constantAddr, listing = mainAddr + 8, "4801 | ldr r0, [pc, #4] \n e7fd | b .-2"
	onEachHost(t, func(t *testing.T, _ int) {
		started := func(constant uint32, hooks ...Hook) *bench {
			b := &bench{t: t}
			b.CPU = New(Config{Model: M0, FlashSize: 16 << 10, RAMSize: 4 << 10, Bus: b})
			b.WriteFlash(0, le.AppendUint32(le.AppendUint32(nil, stackTop), mainAddr|1))
			b.WriteFlash(mainAddr, assemble(listing))
			b.WriteFlash(constantAddr, le.AppendUint32(nil, constant))
			b.SetHooks(hooks...)
			b.Reset(0)
			b.run(100_000)
			b.review()
			b.run(1000)
			b.want("r0", b.Reg(0), constant)
			return b
		}
		first, second := started(1), started(1)
		shares := func(b *bench) uint32 { return bitOf(b.listed.code != nil && b.listed == first.listed) }
		b := second
		b.want("sharing by the same flash", shares(second), bitOf(host != nil))
		b.want("sharing by other flash", shares(started(2)), 0)
		b.want("sharing by a hook", shares(started(1, Hook{mainAddr, func() {}})), 0)

		b = started(1)
		b.cache.cohort.startAfresh()
		b.review() // borrows before it has made a trace of its own
		b.WriteFlash(constantAddr, []byte{3})
		b.run(1000)
		b.want("r0 after a write to flash", b.Reg(0), 3)
	})
}
