"""Runs test cases on Unicorn, for unicorn_test.go, which defines the records.

Standard input holds flash, RAM, and then the cases. Each case puts a little code
into a flash full of breakpoints and runs until it meets one. The C library is
called directly because it can move all the registers in one call.
"""

import ctypes
import struct
import sys
import zlib

from unicorn import arm_const as arm
from unicorn import unicorn_const as const

FLASH_SIZE, RAM_BASE, RAM_SIZE = 64 << 10, 0x20000000, 4 << 10
CODE_SIZE = 8
VMOV_S0_S0 = bytes.fromhex("b0ee400a")
REGISTERS = (
    [getattr(arm, f"UC_ARM_REG_R{i}") for i in range(15)]
    + [arm.UC_ARM_REG_PC, arm.UC_ARM_REG_XPSR_NZCVQG, arm.UC_ARM_REG_PRIMASK]
    + [arm.UC_ARM_REG_BASEPRI, arm.UC_ARM_REG_FAULTMASK, arm.UC_ARM_REG_FPSCR]
    + [getattr(arm, f"UC_ARM_REG_S{i}") for i in range(32)]
)
PC, XPSR = 15, 16
MODELS = {"M0": arm.UC_CPU_ARM_CORTEX_M0, "M4F": arm.UC_CPU_ARM_CORTEX_M4}

u64 = ctypes.c_uint64
lib = ctypes.CDLL("libunicorn.so.2")
uc = ctypes.c_void_p()


def check(status: int) -> None:
    if status != const.UC_ERR_OK:
        sys.exit(f"Unicorn error {status}")


def control(kind: int, *args: object) -> None:
    check(lib.uc_ctl(uc, kind | len(args) << 26 | const.UC_CTL_IO_WRITE << 30, *args))


def write(addr: int, data: bytes) -> None:
    check(lib.uc_mem_write(uc, u64(addr), data, u64(len(data))))


def write_code(addr: int, code: bytes) -> None:
    write(addr, code)
    control(const.UC_CTL_TB_REMOVE_CACHE, u64(addr), u64(addr + len(code)))


def main() -> None:
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    flash, ram = source.read(FLASH_SIZE), source.read(RAM_SIZE)
    check(lib.uc_open(const.UC_ARCH_ARM, const.UC_MODE_THUMB, ctypes.byref(uc)))
    control(const.UC_CTL_CPU_MODEL, MODELS[sys.argv[1]])
    check(lib.uc_mem_map(uc, u64(0), u64(FLASH_SIZE), const.UC_PROT_ALL))
    check(lib.uc_mem_map(uc, u64(RAM_BASE), u64(RAM_SIZE), const.UC_PROT_READ | const.UC_PROT_WRITE))
    # A first floating-point instruction would reset FPSCR, so get that over with.
    write(0, VMOV_S0_S0 + flash[:2])
    lib.uc_emu_start(uc, u64(1), u64(FLASH_SIZE), u64(0), u64(0))
    write_code(0, flash)

    count = len(REGISTERS)
    ids = (ctypes.c_int * count)(*REGISTERS)
    read_ids = (ctypes.c_int * count)(*REGISTERS)
    read_ids[XPSR] = arm.UC_ARM_REG_XPSR  # the other name is for writing only
    values = (ctypes.c_uint32 * count)()
    pointers = (ctypes.c_void_p * count)(*(ctypes.addressof(values) + 4 * i for i in range(count)))
    ram_after = ctypes.create_string_buffer(RAM_SIZE)
    fresh = ctypes.c_void_p()
    check(lib.uc_context_alloc(uc, ctypes.byref(fresh)))
    check(lib.uc_context_save(uc, fresh))

    while code := source.read(CODE_SIZE):
        source.readinto(values)
        start = values[PC]
        write_code(start, code)
        write(RAM_BASE, ram)
        check(lib.uc_context_restore(uc, fresh))
        check(lib.uc_reg_write_batch(uc, ids, pointers, count))
        status = lib.uc_emu_start(uc, u64(start | 1), u64(FLASH_SIZE), u64(0), u64(0))
        check(lib.uc_reg_read_batch(uc, read_ids, pointers, count))
        check(lib.uc_mem_read(uc, u64(RAM_BASE), ram_after, u64(RAM_SIZE)))
        write_code(start, flash[start : start + CODE_SIZE])
        sink.write(bytes(values) + struct.pack("<II", zlib.crc32(ram_after), status == const.UC_ERR_INSN_INVALID))


main()
