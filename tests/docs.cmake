# The commands on these pages are run as written.
set(pages building command-line encodings exports heuristics library missions proofs web-page)
list(TRANSFORM pages PREPEND docs/)
foreach(path README ${pages})
  get_filename_component(page ${path} NAME)
  string(TOLOWER ${page} page)
  set(command ${PROJECT_SOURCE_DIR}/scripts/run-page ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/${path}.md)
  if(page STREQUAL "building" AND EXACTMIRRORS_SANITIZE)
    set(command echo "skipped 'the page builds a program of its own, with no sanitizer'")
  endif()
  add_test(NAME page_${page} COMMAND ${command})
  set_tests_properties(page_${page} PROPERTIES TIMEOUT 600 LABELS docs)
endforeach()
# This page builds a program of its own, on PicoSAT. Unoptimised, it compiles soonest.
set_tests_properties(page_building PROPERTIES ENVIRONMENT CMAKE_BUILD_TYPE=None
                                              SKIP_REGULAR_EXPRESSION "skipped 'the page")

# A newcomer runs the users' pages in one folder, in the order of the README's table. This leaves out
# building.md, which takes long and shares no file with the others.
set(in_order rules command-line proofs heuristics missions web-page exports library)
list(TRANSFORM in_order REPLACE .+ docs/\\0.md)
add_test(NAME pages_in_order WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c [[cat "$@" >"$0/manual.txt" && scripts/run-page "$0" "$0/manual.txt"]]
                 ${PROJECT_BINARY_DIR} README.md ${in_order})
set_tests_properties(pages_in_order PROPERTIES TIMEOUT 600 LABELS docs)

# The pages compile the examples too, but not with the project's warnings.
add_executable(example_heuristic ../examples/main.c ../examples/heuristic.c)
add_executable(example_test ../examples/test_heuristic.c ../examples/heuristic.c)
target_link_libraries(example_test PRIVATE exactmirrors_solver)
add_library(example_ipasir OBJECT ../examples/ipasir_picosat.c)
add_test(NAME example COMMAND example_test)
set_tests_properties(example PROPERTIES LABELS docs)
