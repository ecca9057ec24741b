# The commands on these pages are run as written.
set(pages benchmarks building certificates command-line encodings exports heuristics library missions web-page)
list(TRANSFORM pages PREPEND docs/)
foreach(path README ${pages})
  get_filename_component(page ${path} NAME)
  string(TOLOWER ${page} page)
  add_test(NAME page_${page} COMMAND ${PROJECT_SOURCE_DIR}/scripts/run-page ${PROJECT_BINARY_DIR}
                                     ${PROJECT_SOURCE_DIR}/${path}.md)
  set_tests_properties(page_${page} PROPERTIES TIMEOUT 600 LABELS docs)
endforeach()
# This page builds a program of its own, on PicoSAT. Unoptimised, it compiles soonest. A sanitizer
# would have nothing of this build to check there, so CTest then lists the test as disabled.
set_tests_properties(page_building PROPERTIES ENVIRONMENT CMAKE_BUILD_TYPE=None
                                              DISABLED $<BOOL:${EXACTMIRRORS_SANITIZE}>)

# The pages compile the examples too, but not with the project's warnings.
add_executable(example_heuristic ../examples/main.c ../examples/heuristic.c)
add_executable(example_test ../examples/test_heuristic.c ../examples/heuristic.c)
target_link_libraries(example_test PRIVATE exactmirrors_solver)
add_library(example_ipasir OBJECT ../examples/ipasir_picosat.c)
add_test(NAME example COMMAND example_test)
set_tests_properties(example PROPERTIES LABELS docs)
