# shellcheck shell=bash
# Compiles for, and runs on, each of the boards. Sourced by samples/run and by the tests.

boards_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# `use_board BOARD` chooses the board for the functions below.
use_board() {
    board=$1 board_link=()
    case $board in
    host)
        board_family=host
        read -ra board_cc <<<"${CC:-cc} -O1 ${CFLAGS:-}"
        ;;
    cortex-m0 | cortex-m3)
        board_family=cortex_m
        board_cc=(arm-none-eabi-gcc -Os "-mcpu=$board" -mthumb)
        board_link=(-nostartfiles --specs=nano.specs -T "$boards_folder/cortex_m.ld")
        ;;
    rv32)
        board_family=rv32
        board_cc=(riscv64-unknown-elf-gcc -Os -march=rv32imac -mabi=ilp32 --specs=picolibc.specs)
        board_link=(--oslib=semihost --crt0=semihost
            "-Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x200000"
            "-Wl,--defsym=__ram=0x80200000,--defsym=__ram_size=0x200000"
            "-Wl,--defsym=__stack_size=0x4000")
        ;;
    atmega328p)
        board_family=avr
        board_cc=(avr-gcc -Os -mmcu=atmega328p)
        ;;
    *)
        echo "There is no board '$board'. Choose host, cortex-m0, cortex-m3, rv32 or atmega328p." >&2
        return 2
        ;;
    esac
}

# `board_compile ARGUMENT...` is the board's C compiler, with every warning an error.
board_compile() {
    "${board_cc[@]}" -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror \
        -I"$boards_folder" -I"$boards_folder/../../runtime" "$@"
}

# `board_program OUTPUT ARGUMENT...` also links the board's own code and the story's.
board_program() {
    board_compile -o "$@" "$boards_folder/$board_family.c" "$boards_folder/story.c" \
        "${board_link[@]}"
}

# With -icount an interrupt can come between any two instructions, and comes there every time.
run_qemu() {
    timeout 60 "$@" -display none -monitor none -serial none -icount shift=6,sleep=off \
        -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out </dev/null
}

# simavr shows the UART on stderr, in colour and with a dot for each line's end, and breaks a line
# after 256 characters. The last line is the exit status: see avr.c.
run_simavr() {
    timeout 60 simavr -m atmega328p -f 16000000 "$1" 2>&1 >/dev/null </dev/null | awk '
        { gsub(/\033\[[0-9]*m/, "") }
        /^\$[01]\.$/ { status = $0; next }
        sub(/\.$/, "") { print; next }
        { printf "%s", $0 }
        END { exit status != "$0." }'
}

# `board_run PROGRAM` passes on what the program prints, and whether it succeeded.
board_run() {
    case $board in
    host) "$1" ;;
    cortex-m0) run_qemu qemu-system-arm -M microbit -kernel "$1" ;;
    cortex-m3) run_qemu qemu-system-arm -M mps2-an385 -nic none -kernel "$1" ;;
    rv32) run_qemu qemu-system-riscv32 -M virt -bios none -nic none -kernel "$1" ;;
    atmega328p) run_simavr "$1" ;;
    esac
}

# `tell_story FOLDER OUTPUT [PROGRAM]` compiles the agents in FOLDER and their program (main.c) into
# the folder OUTPUT, with the compiler $AIC, and runs that.
tell_story() {
    local agent source
    for agent in "$1"/*.{ai,puml}; do
        [[ -e $agent ]] || continue
        "$AIC" build "$agent" -o "$2" || return
    done
    for source in "$2"/*.c; do
        board_compile -c "$source" -o "${source%.c}.o" || return
    done
    board_program "$2/program" -I"$2" "$2"/*.o "$1/${3:-main.c}" && board_run "$2/program"
}
