/* The programs have no variables, so flash is all there is to lay out. */
ENTRY(start)
SECTIONS { .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } }
