# Counts the skipped cases in CTest's log, by their reasons, and names the tests that have them.

function count(reason) {
    if (!cases[reason]++)
        reasons[++kinds] = reason
    if (!seen[reason, test]++)
        tests[reason] = tests[reason] (tests[reason] == "" ? "" : ", ") test
    total++
}

/^[0-9]+\/[0-9]+ Test: / { test = $3 }
# A cmocka case prints its reason just before it skips. The summary then names the case again.
/^\[ RUN +\] / { running = 1; previous = "no reason was given"; next }
running && /^\[ +SKIPPED \] / { count(previous) }
/^\[ +[A-Z]+ +\] / { running = 0 }
# This is how `unittest -v` reports a skip, and so do scripts/run-page and tests/docs.cmake.
match($0, /(^|\.\.\. )skipped ['"]/) {
    count(substr($0, RSTART + RLENGTH, length($0) - RSTART - RLENGTH))
}
{ previous = $0 }

END {
    print "Skipped cases: " (total + 0)
    for (i = 1; i <= kinds; i++)
        printf "%5d  %s (%s)\n", cases[reasons[i]], reasons[i], tests[reasons[i]]
}
