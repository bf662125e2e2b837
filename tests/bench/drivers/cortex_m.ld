/* One image in the RAM at address 0 of the MPS2 board. `.harness` is left out of the sizes. */
ENTRY(reset)
SECTIONS {
  .text 0 : {
    KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4);
    constructors = .; KEEP(*(.init_array*)) constructors_end = .;
  }
  .harness : { *(.harness*) }
  .data : { *(.data*) }
  .bss : { *(.bss*) *(COMMON) }
  /DISCARD/ : { *(.ARM.exidx*) }
  stack_top = 0x100000;
  PROVIDE(__dso_handle = 0);
}
