# Writes out the pattern in the variable `text`, for the number `n`, into the variable `file`.
#
#   [[PART]]      n copies of the part, in which # counts from 0, and @ from 1
#   [[40:PART]]   40 copies
#   #             elsewhere, n
#   \f NAME \f    without the spaces: what follows goes into that file
function put(part, number,    mark) {
    while (match(part, /[#@]|\f[^\f]*\f/)) {
        mark = substr(part, RSTART, RLENGTH)
        printf "%s", substr(part, 1, RSTART - 1) >file
        part = substr(part, RSTART + RLENGTH)
        if (mark == "#" || mark == "@") {
            printf "%d", number + (mark == "@") >file
        } else {
            close(file)
            file = substr(mark, 2, length(mark) - 2)
            gsub(/#/, number, file)
        }
    }
    printf "%s", part >file
}

BEGIN {
    while (begin = index(text, "[[")) {
        end = index(text, "]]")
        part = substr(text, begin + 2, end - begin - 2)
        copies = match(part, /^[0-9]+:/) ? part + 0 : n
        sub(/^[0-9]+:/, "", part)
        put(substr(text, 1, begin - 1), n)
        for (copy = 0; copy < copies; copy++)
            put(part, copy)
        text = substr(text, end + 2)
    }
    put(text "\n", n)
}
