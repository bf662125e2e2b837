# shellcheck shell=bash
# `needs GROUP...` installs the tools of those groups on Debian and Ubuntu, and elsewhere names the
# ones that are missing. Sourced by samples/run, tests/run and .ci/run.

# Each line: a group, a Debian package, and a command or <header> or /file that shows it is there.
# A package with "-" is only looked for where there is dpkg.
needs_table() {
    cat <<'END'
build gcc cc
build libc6-dev <stdio.h>
build cmake cmake
build ninja-build ninja
build flex flex
build bison bison
build libexpat1-dev <expat.h>
test libcmocka-dev <cmocka.h>
test g++ c++
test clang clang
test libclang-rt-dev -
test make make
test git git
test jq jq
test ccache ccache
test file file
test dpkg-dev -
test graphviz dot
test cppcheck cppcheck
test shellcheck shellcheck
cortex_m gcc-arm-none-eabi arm-none-eabi-gcc
cortex_m libnewlib-arm-none-eabi -
cortex_m qemu-system-arm qemu-system-arm
rv32 gcc-riscv64-unknown-elf riscv64-unknown-elf-gcc
rv32 picolibc-riscv64-unknown-elf -
rv32 qemu-system-misc qemu-system-riscv32
avr gcc-avr avr-gcc
avr avr-libc -
avr simavr simavr
arduino arduino-builder arduino-builder
arduino arduino-core-avr /usr/share/arduino/hardware
browser chromium chromium
bench valgrind valgrind
bench time /usr/bin/time
bench libboost-dev -
bench libstdc++-arm-none-eabi-newlib -
lint clang-format clang-format
lint clang-tidy clang-tidy
lint eslint eslint
lint node-typescript tsc
END
}

is_present() {
    local package=$1 sign=$2
    case $sign in
    -) ! command -v dpkg-query >/dev/null ||
        [[ $(dpkg-query -Wf '${Status}' "$package" 2>/dev/null) == *"ok installed" ]] ;;
    \<*) echo "#include $sign" | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    /*) [[ -e $sign ]] ;;
    *) command -v "$sign" >/dev/null ;;
    esac
}

needs() {
    local group package sign missing=() as_root=()
    while read -r group package sign; do
        if [[ " $* " == *" $group "* ]] && ! is_present "$package" "$sign"; then
            missing+=("$package")
        fi
    done < <(needs_table)
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-true}" >/dev/null; then
        echo "Please install these (their Debian names), then run this again: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the old package lists." >&2
    # Older Ubuntu has no libclang-rt-dev: there it comes with clang.
    apt-cache show libclang-rt-dev >/dev/null 2>&1 ||
        mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -vx libclang-rt-dev)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# `configure FOLDER [OPTION...]` sets up a build of the project in the current folder. A folder that
# is set up already keeps its generator.
configure() {
    local folder=$1 generator=(-G Ninja)
    shift
    [[ -f $folder/CMakeCache.txt ]] && generator=()
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}
