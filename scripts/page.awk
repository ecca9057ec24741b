# Turns a Markdown page into a script that calls the functions of page.sh. See run-page.

function expected_code(line) {
    return match(line, /[ \t]#.*exit [0-9]+$/) ? substr(line, match(line, /[0-9]+$/)) : ""
}

function end_command() {
    if (command == "")
        return
    print "{ " command "\n} >\"$page_scratch/printed\" 2>&1 && page_code=0 || page_code=$?"
    print "page_printed " (code == "" ? 0 : code) " <<'END OF OUTPUT'\n" output "END OF OUTPUT"
    command = output = ""
}

function shell_line(line) {
    code = expected_code(line)
    if (code != "")
        sub(/[ \t]+#[^#]*$/, " \\&\\& page_exited 0 " code " || page_exited $? " code, line)
    print line
}

function console_line(line) {
    if (command ~ /\\$/) {
        command = command "\n" line
    } else if (line ~ /^\$ /) {
        end_command()
        print "page_line=" NR
        command = substr(line, 3)
    } else {
        output = output line "\n"
        return
    }
    code = expected_code(line)
}

!fenced && /^ *```/ {
    fenced = 1
    indent = index($0, "`")
    kind = previous ~ /^ *<!-- not run: .+ -->$/ ? "" : substr($0, indent + 3)
    if (kind == "") {
        reason = previous
        if (sub(/^ *<!-- not run: /, "", reason) && sub(/ -->$/, "", reason))
            print "cat <<'END'\nskipped 'a block is not run: " reason "'\nEND"
    } else if (kind == "sh" || kind == "console") {
        print "page_block " NR
        blocks++
    }
    next
}
fenced && /^ *```$/ { end_command(); fenced = 0; previous = ""; next }
fenced && kind == "sh" { shell_line(substr($0, indent)) }
fenced && kind == "console" { console_line(substr($0, indent)) }
{ previous = $0 }

END {
    if (fenced || !blocks) {
        print FILENAME ": " (fenced ? "a block is not closed" : "no block to run") >"/dev/stderr"
        exit 1
    }
    print "page_end " blocks
}
