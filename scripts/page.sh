# shellcheck shell=bash
# The shell in which a page's blocks run. See run-page.
set -euo pipefail
: "${page_name:?}" "${page_scratch:?}"
page_line=0 page_code=0
trap 'echo "$page_name:$page_line: failed" >&2; exit 1' EXIT

page_block() {
    page_line=$1
    cd "$page_scratch/checkout"
}

page_end() {
    trap - EXIT
    echo "$page_name: $1 blocks ran"
}

page_exited() {
    (($1 == $2)) && return
    echo "expected exit $2, got $1" >&2
    exit 1
}

page_without_times() {
    sed -E 's/ *[0-9]+\.[0-9]+ s\b/ TIME/g; s/ *[0-9]+\.[0-9] MB\b/ MEMORY/g'
}

# Compares the last command's exit code with the argument, and what it printed with standard input.
page_printed() {
    local printed pattern
    cat "$page_scratch/printed"
    page_exited "$page_code" "$1"
    printed=$(page_without_times <"$page_scratch/printed")
    pattern=$(page_without_times | sed -E 's/[][\\*?+@!()|]/\\&/g; s/^\.\.\.$/*/')
    # shellcheck disable=SC2053 # a pattern is meant
    [[ $printed == $pattern ]] && return
    echo "the page shows other output than the above" >&2
    exit 1
}
