# The chart of docs/performance.md, from peers.txt and baseline.txt: aic's figures as shares of the
# best other tool's. A bar is cut off at twice that.
function text(x, y, words, style) {
    printf "<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, style, words
}

function bar(x, y, share,    width) {
    width = 1 + UNIT * (share < 2 ? share : 2)
    printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>\n", x, y, width,
        share <= 1 ? "#2a6fbb" : "#c8551b"
    text(x + 5 + (share < 1 ? UNIT : width), y + 12, share < 0.01 ? "&lt;1%" : sprintf("%.0f%%", 100 * share))
}

BEGIN { UNIT = 90; LEFT = 150; PANEL = 230; TOP = 56; ROW = 22; split("Instructions Flash RAM", titles) }
/^#/ { next }
NR == FNR { for (i = 1; i <= 3; i++) peer[$1, i] = $(2 * i); next }
$2 == "aic" && ($1, 1) in peer {
    names[++count] = $1
    for (i = 1; i <= 3; i++) shares[count, i] = $(3 + i) / peer[$1, i]
}
END {
    bottom = TOP + ROW * count
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\"", LEFT + 3 * PANEL, bottom + 8
    print " font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    text(8, 20, "aic as a share of the best other tool (the line). Shorter is better.", " font-weight=\"bold\"")
    for (row = 1; row <= count; row++)
        text(8, TOP + ROW * (row - 1) + 12, names[row])
    for (i = 1; i <= 3; i++) {
        x = LEFT + PANEL * (i - 1)
        text(x, TOP - 10, titles[i], " font-weight=\"bold\"")
        for (row = 1; row <= count; row++)
            bar(x, TOP + ROW * (row - 1), shares[row, i])
        printf "<path d=\"M%d %dV%d\" stroke=\"#444\"/>\n", x + UNIT + 1, TOP - 4, bottom - 4
    }
    print "</svg>"
}
