# Usage: awk -f list-inputs.awk FILE.d...
# Prints "INPUT<tab>FILE" for each input of each FILE.d, which holds one rule in Make's syntax.

FNR == 1 {
    sub(/^[^:]*:/, "")        # the target
    file = FILENAME
    sub(/\.d$/, "", file)
}
{
    sub(/\\$/, "")            # a line that is continued
    gsub(/\\ /, "\001")       # a space inside a path, hidden while the line is split
    gsub(/\\#/, "#")
    gsub(/\$\$/, "$")
    for (i = 1; i <= NF; i++) {
        path = $i
        gsub(/\001/, " ", path)
        print path "\t" file
    }
}
