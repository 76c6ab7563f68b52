# Fills the man page's @EXAMPLES@, @USAGE@ and @OPTIONS@ from `jflame --help`, which is the first input.
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text "\n"
}

NR == FNR {
    if (/^(Examples|Usage):$/) {
        part = toupper(substr($0, 1, length($0) - 1))
    } else if (/^[A-Z].*:$/) {
        part = "OPTIONS"
        parts[part] = parts[part] ".SS " substr($0, 1, length($0) - 1) "\n"
    } else if (!/^  /) {
        part = ""
    } else if (part != "OPTIONS") {
        parts[part] = parts[part] roff(substr($0, 3))
    } else {
        split(substr($0, 3), cells, /  +/)
        if (cells[1] != "")
            parts[part] = parts[part] ".TP\n.B " roff(cells[1])
        if (cells[2] != "")
            parts[part] = parts[part] roff(cells[2])
    }
    next
}

/^@[A-Z]+@$/ {
    printf "%s", parts[substr($0, 2, length($0) - 2)]
    next
}

{
    sub(/@VERSION@/, version)
    print
}
