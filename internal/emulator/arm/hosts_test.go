package arm

import (
	"context"
	"testing"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"bitcade/internal/emulator/arm/jit"
)

// These are for the tests that need a board.
var OnEachHost, CompileAll = onEachHost, (*CPU).compileAll

// onEachHost runs a test with nothing compiled, with this machine's code, and with the browser's
// WebAssembly. That is slow to set up, so a test is to do only one in so many of its cases.
func onEachHost(t *testing.T, test func(t *testing.T, share int)) {
	defer func(usual jit.Host) { host = usual }(host)
	on := func(name string, h jit.Host, share int) {
		host = h
		t.Run(name, func(t *testing.T) { test(t, share) })
		library.editions = nil
	}
	on("interpreted", nil, 1)
	if jit.Native != nil {
		on("native", jit.Native, 1)
	}
	on("WebAssembly", jit.WebAssembly(inWazero), 4)
}

// compileAll compiles every trace that has been made, and the next, however cold they are.
func (c *CPU) compileAll() {
	if host == nil || c.config.Plain || c.err != nil || c.it.active() {
		return
	}
	c.traceAt(c.pc)
	if starts, _ := c.hotTraces(0); starts != nil {
		must(0, c.addToUnit(starts))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inWazero stands in for a browser. Its memory is the CPU.
func inWazero(module []byte) (jit.Code, error) {
	const pages = unsafe.Sizeof(CPU{}) >> 16 // which leaves out only the sections of the last 64 KB of flash
	const memoryModule = "\x00asm\x01\x00\x00\x00\x05\x03\x01\x00" + string(rune(pages)) + "\x07\x0A\x01\x06memory\x02\x00"
	functions := map[unsafe.Pointer]api.Function{}
	return func(cpu unsafe.Pointer) uint32 {
		ctx := context.Background()
		if functions[cpu] == nil {
			ctx := experimental.WithMemoryAllocator(ctx, cpuMemory{cpu})
			engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
			must(engine.InstantiateWithConfig(ctx, []byte(memoryModule), wazero.NewModuleConfig().WithName("go")))
			functions[cpu] = must(engine.Instantiate(ctx, module)).ExportedFunction("run")
		}
		return uint32(must(functions[cpu].Call(ctx, 0))[0])
	}, nil
}

type cpuMemory struct{ start unsafe.Pointer }

func (m cpuMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }
func (m cpuMemory) Reallocate(size uint64) []byte                  { return unsafe.Slice((*byte)(m.start), size) }
func (m cpuMemory) Free()                                          {}
