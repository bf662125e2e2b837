# The table of docs/performance.md, from peers.txt and baseline.txt.
function figures(instructions, flash, ram) {
    return sprintf(instructions < 1000 ? "%.1f" : "%.0f", instructions) " / " flash " / " ram
}

/^#/ { next }
NR == FNR {
    by = $3 ($5 == $3 ? "" : ", " $5) ($7 == $3 || $7 == $5 ? "" : ", " $7)
    cell[$1, "peer"] = figures($2, $4, $6) " (" by ")"
    next
}
$2 == "aic" { names[++count] = $1 }
{ cell[$1, $2] = figures($4, $5, $6) }
END {
    print "| Workload | aic | C by hand | Boost.MSM | Best of the others † |"
    print "|---|---|---|---|---|"
    for (i = 1; i <= count; i++) {
        name = names[i]
        print "| `" name "` | " cell[name, "aic"] " | " cell[name, "by_hand"] " | " \
            cell[name, "msm"] " | " cell[name, "peer"] " |"
    }
}
