# Compares aic's figures (the second file) with the baseline (the first). The baseline's host is an
# x86-64, so on another only the Cortex-M's instructions are compared.
function complain(text) {
    print "FAILED: " $1 ": " text "; if that is meant, run tests/bench/run --update"
    failed = 1
}

function compare(what, column) {
    if ($column > 1.03 * base[$1, column])
        complain(what " grew from " base[$1, column] " to " $column)
}

$2 != "aic" { next }
NR == FNR { for (i = 4; i <= 7; i++) base[$1, i] = $i; next }
!(($1, 7) in base) { complain("it has no baseline"); next }
{
    if ($7 "" != base[$1, 7] "")
        complain("its answers have changed")
    if ($3 != "host" || host == "x86_64")
        compare("the instructions", 4)
    compare("the flash", 5)
    compare("the RAM", 6)
}
END { exit failed }
