package memory

import (
	"hash/crc32"
	"slices"
)

// A Build is one compilation of MicroPython. Its addresses were found by reading
// the machine code of nlr_push and of the interpreter, mp_execute_bytecode.
type Build struct {
	*core

	// Dispatch is the instruction that stores a frame's ip before each bytecode.
	Dispatch uint32
	// Raise is the first instruction of the interpreter's exception handler, two bytes long.
	Raise uint32

	checksum uint32 // of the code around Dispatch, and the map of modules
	context  uint32 // mp_state_ctx
	modules  uint32 // mp_builtin_module_map

	ipRegister, frameRegister int // the operands of Dispatch

	// The interpreter pushes an nlr_buf_t for each frame, and the chain of these is the stack.
	pushedFrom    [2]uint32 // its return addresses from nlr_push, which mark its buffers
	bufferAboveSP uint32
	frameInBuffer int32 // where the frame's address is kept: a saved register, or a local nearby
}

// A core is a version of MicroPython's py folder, as a port configures it.
type core struct {
	old bool // 1.9.2, whose objects, strings and bytecode all differ from those of 1.18

	nlrTop, stackTop, lastPool, loadedModules, mainDict uint32 // in mp_state_ctx
	floatDigits                                         int
	opcodes                                             *opcodeTable
}

var (
	core192 = &core{old: true, nlrTop: 8, stackTop: 12, lastPool: 20, loadedModules: 56, mainDict: 76, floatDigits: 6, opcodes: opcodes192}
	core118 = &core{nlrTop: 20, stackTop: 0, lastPool: 32, loadedModules: 68, mainDict: 116, floatDigits: 7, opcodes: opcodes118}
)

// KnownVersions names the builds, for a message.
const KnownVersions = "1.0.1 to 1.1.1 and 2.1.0 to 2.1.2"

var builds = []*Build{
	{ // 1.0.1, as released
		core: core192, Dispatch: 0x1380A, Raise: 0x13944, checksum: 0xD6B0F335, context: 0x20002E7C, modules: 0x2B0C4,
		ipRegister: 5, frameRegister: 7, pushedFrom: [2]uint32{0x132BD}, bufferAboveSP: 48, frameInBuffer: 24,
	},
	{ // 1.0.1, as Debian compiles it
		core: core192, Dispatch: 0xCFA4, Raise: 0xD0E8, checksum: 0x085FB6BD, context: 0x2000014C, modules: 0x2F134,
		ipRegister: 5, frameRegister: 3, pushedFrom: [2]uint32{0xCA5F}, bufferAboveSP: 44, frameInBuffer: -44,
	},
	{ // 1.1.0
		core: core192, Dispatch: 0x13234, Raise: 0x13788, checksum: 0xD51758AC, context: 0x20002A10, modules: 0x2AA00,
		ipRegister: 5, frameRegister: 3, pushedFrom: [2]uint32{0x12CEB}, bufferAboveSP: 48, frameInBuffer: -44,
	},
	{ // 1.1.1
		core: core192, Dispatch: 0x13234, Raise: 0x13788, checksum: 0xAC7FCE27, context: 0x20002A10, modules: 0x2AA18,
		ipRegister: 5, frameRegister: 3, pushedFrom: [2]uint32{0x12CEB}, bufferAboveSP: 48, frameInBuffer: -44,
	},
	{ // 2.1.0
		core: core118, Dispatch: 0x428E2, Raise: 0x4285E, checksum: 0x15781B21, context: 0x2000469C, modules: 0x5AE6C,
		ipRegister: 5, frameRegister: 7, pushedFrom: [2]uint32{0x42839, 0x428D5}, bufferAboveSP: 24, frameInBuffer: 24,
	},
	{ // 2.1.1 and 2.1.2
		core: core118, Dispatch: 0x42E1E, Raise: 0x42D9A, checksum: 0x503D34A4, context: 0x2000469C, modules: 0x5B5C0,
		ipRegister: 5, frameRegister: 7, pushedFrom: [2]uint32{0x42D75, 0x42E11}, bufferAboveSP: 24, frameInBuffer: 24,
	},
}

// FindBuild returns the build that is in flash, or nil if that is none of the known ones.
func FindBuild(flash []byte) *Build {
	const reach = 0x600 // far enough to take in calls and addresses of data, which move when anything does
	view := View{Flash: flash}
	for _, b := range builds {
		if crc32.ChecksumIEEE(slices.Concat(view.Bytes(b.Dispatch-reach, 2*reach), view.Bytes(b.modules, 12))) == b.checksum {
			return b
		}
	}
	return nil
}
