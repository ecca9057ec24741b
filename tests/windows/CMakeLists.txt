# The tests of the Windows programs, under Wine. Those of Linux's tests that start a program are
# taken from the build in EXACTMIRRORS_LINUX_BUILD, and given the Windows one.

set(EXACTMIRRORS_LINUX_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "A build for Linux, with tests")
set(for_linux ${CMAKE_CURRENT_BINARY_DIR}/for-linux)
set(for_windows ${CMAKE_CURRENT_BINARY_DIR}/for-windows)

# Commands that Linux can start.
foreach(program exactmirrors exactmirrors-verify)
  configure_file(under-wine ${for_linux}/${program} COPYONLY)
endforeach()

# Commands that `judge` can start.
foreach(name cat crash detach hold refuse true yes)
  add_executable(windows_${name} contestant.c ${system_resources})
  set_target_properties(windows_${name} PROPERTIES OUTPUT_NAME ${name}
                                                   RUNTIME_OUTPUT_DIRECTORY ${for_windows})
endforeach()

function(em_test_under_wine name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(variables EXACTMIRRORS_UNDER_WINE=1 EXACTMIRRORS_FEWER_CASES=1
                EXACTMIRRORS_PROGRAM=${for_linux}/exactmirrors
                LINUX_BUILD=${EXACTMIRRORS_LINUX_BUILD} WINDOWS_BUILD=${PROJECT_BINARY_DIR}
                "WINEPATH=${for_windows}\;${PROJECT_BINARY_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS cli ENVIRONMENT "${variables}")
endfunction()

# The test of the public functions, with each public library.
foreach(library exactmirrors static)
  add_executable(user_of_${library} ../unit/test_library.c ../support/unit.c)
  target_include_directories(user_of_${library} PRIVATE ..)
  target_link_libraries(user_of_${library} PRIVATE exactmirrors::${library} deps::cmocka)
  em_test_under_wine(user_of_${library} user_of_${library})
endforeach()

# judge_programs is written for a POSIX shell, and test_windows.py takes its place. run_page is
# about a script of the project's.
file(GLOB names ${PROJECT_SOURCE_DIR}/tests/cli/test_*.c)
list(TRANSFORM names REPLACE "^.*/test_(.*)[.]c$" "\\1")
list(REMOVE_ITEM names judge_programs run_page)
foreach(name ${names} companions generate export_optima export_oracle)
  em_test_under_wine(${name} ${EXACTMIRRORS_LINUX_BUILD}/tests/test_${name})
endforeach()
foreach(name pairing solver_outputs)
  em_test_under_wine(${name} python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/../cli/test_${name}.py)
endforeach()
em_test_under_wine(windows python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py)
