#!/usr/bin/env bash
# Whatever stands in the way of a command that writes, it says so and leaves every file as it was.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

# Everything that is made from these is larger than the one block of the nearly full disk below.
{
    echo 'event   go'
    echo 'machine main {'
    for i in {0..49}; do echo "state s$i { on go -> s$(((i + 1) % 50)) }"; done
    echo '}'
    for i in {0..49}; do echo "test \"number $i\" { send go }"; done
} >ring.ai
"$AIC" draw ring.ai -o ring.puml
printf 'send go\n%.0s' {1..200} >stimuli

# Each is a file that the command writes in the folder out/, and the command.
writers=(
    "ring.c build ring.ai -o out --with-runtime"
    "ring.d build ring.ai -o . --depfile out/ring.d"
    "ring.dot draw ring.ai -o out/ring.dot"
    "ring.ai import ring.puml -o out/ring.ai"
    "ring.xml test ring.ai --junit out/ring.xml"
    "ring.html test ring.ai --replay out/ring.html"
    "ring.html run ring.ai --replay out/ring.html"
    "saved.ai run ring.ai --save out/saved.ai"
    "untidy.ai fmt out/untidy.ai"
    "main.c new out"
)

snapshot() { find . -type f -exec cksum {} + | sort; }

# `refused TEXT WRAPPER...` runs the command, which must fail with that text and change no file.
refused() {
    local before output status=0
    before=$(snapshot)
    output=$("${@:2}" "$AIC" "${command[@]}" <stimuli 2>&1) || status=$?
    [[ $status == 1 && $output == *"error: "*$1* ]] ||
        fail "${*:2} aic ${command[*]}: expected '$1', got status $status and: ${output: -300}"
    [[ $(snapshot) == "$before" ]] || fail "${*:2} aic ${command[*]} changed files: $(ls -AR)"
}

# A limit on the size of files stands in for the disk. Graphviz's files would meet it too.
with_full_disk() { (set -o posix && ulimit -f 1 && "$@"); } # a block of 512 bytes

# Permissions bind the superuser only once it has given up the right to override them.
as_user=(env)
((EUID != 0)) || as_user=(setpriv --inh-caps=-all --bounding-set=-dac_override)
"${as_user[@]}" true 2>/dev/null || as_user=()

for writer in "${writers[@]}"; do
    read -ra command <<<"${writer#* }"
    file=out/${writer%% *}
    mkdir out
    [[ ${command[0]} == new ]] || cp ring.ai "$file"
    refused "cannot write" with_full_disk
    chmod a-w out
    ((${#as_user[@]} == 0)) || refused "Permission denied" "${as_user[@]}"
    chmod u+w out

    rm -f "$file" && mkdir "$file"
    refused "'$file'" env
    rm -r out && touch out
    refused "'out" env
    rm out
done

for command in check build fmt test draw import verify run plan stubs; do
    expect 1 "it is a folder" "$command" .
done
expect 2 "will not write over 'ring.ai'" test --junit ring.ai ring.puml
expect 2 "will not write over './ring.puml'" test ring.puml --junit ./ring.puml

# Of several at once, each succeeds, and the file is that of one alone.
for writer in "${writers[@]}"; do
    read -ra command <<<"${writer#* }"
    [[ $writer != @(*--save*|*new*) ]] || continue # these depend on what is there
    rm -rf out alone && mkdir out && cp ring.ai out/untidy.ai
    "$AIC" "${command[@]}" <stimuli >/dev/null
    mv out alone && mkdir out && cp ring.ai out/untidy.ai
    running=()
    for _ in 1 2 3; do
        "$AIC" "${command[@]}" <stimuli >/dev/null &
        running+=($!)
    done
    for process in "${running[@]}"; do
        wait "$process" || fail "one of several 'aic ${command[*]}' at once failed"
    done
    diff -r alone out || fail "several 'aic ${command[*]}' at once left other files than one"
done

# A pipe whose reader has gone, and a device that is always full.
mkfifo "$scratch/pipe"
# shellcheck disable=SC2094
exec 3<>"$scratch/pipe" 4>"$scratch/pipe" 3<&-
for printer in "build ring.ai --report" "check ring.ai --json" "draw ring.ai" "fmt -" help \
    "import ring.puml" "new fresh" "stubs ring.ai" "test ring.ai" "verify ring.ai"; do
    read -ra command <<<"$printer"
    status=0
    "$AIC" "${command[@]}" <ring.ai >&4 2>"$scratch/log" || status=$?
    [[ $status == 1 && ! -s $scratch/log ]] ||
        fail "aic $printer into a closed pipe: status $status and: $(<"$scratch/log")"
    rm -rf fresh
    [[ -c /dev/full ]] || continue
    status=0
    "$AIC" "${command[@]}" <ring.ai >/dev/full 2>"$scratch/log" || status=$?
    [[ $status == 1 && $(<"$scratch/log") == *"cannot write the output: No space"* ]] ||
        fail "aic $printer onto a full disk: status $status and: $(<"$scratch/log")"
done

# The prompt stops when its reader does, though its input goes on for ever.
status=0
(ulimit -t 20 && exec "$AIC" run ring.ai) < <(yes 'send go' 2>/dev/null) > >(head -n 1 >/dev/null) ||
    status=$?
((status == 1)) || fail "aic run into a closed pipe: status $status"
