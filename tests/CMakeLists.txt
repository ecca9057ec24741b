# Each KIND/test_NAME.c is one cmocka program, and one CTest test called NAME with the label KIND.

em_glob_sources(support_sources support/*)
file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
if(WIN32)
  # These start processes in POSIX's way. See windows/CMakeLists.txt.
  list(FILTER support_sources EXCLUDE REGEX "/(command|batching|judging|outside)[.]c$")
  list(FILTER test_sources EXCLUDE
       REGEX "/cli/test_[^/]*$|/test_(companions|generate|export_[a-z]*|sat_memory)[.]c$")
endif()

add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC exactmirrors_solver deps::cmocka deps::program)
target_link_libraries(test_support PUBLIC exactmirrors_companions)
target_compile_definitions(test_support PUBLIC
  BOARDS_DIR="${PROJECT_SOURCE_DIR}/benchmarks/boards"
  TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  EXACTMIRRORS_PROGRAM="${PROJECT_BINARY_DIR}/exactmirrors")

foreach(source IN LISTS test_sources)
  get_filename_component(program ${source} NAME_WE)
  string(REGEX REPLACE "^test_" "" name ${program})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${program})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(kind ${folder} NAME)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS ${kind})
endforeach()

target_link_options(test_failures PRIVATE LINKER:--wrap=glp_simplex,--wrap=arena_own)
target_link_options(test_shared_glpk PRIVATE
  LINKER:--wrap=glp_config,--wrap=glp_init_env,--wrap=glp_free_env,--wrap=glp_simplex)
foreach(program test_threads test_shared_tree)
  target_sources(${program} PRIVATE unit/sharing.c)
  target_link_options(${program} PRIVATE LINKER:--wrap=ilp_open,--wrap=sat_open,--wrap=sharer_take)
endforeach()
target_sources(test_sat_exceptions PRIVATE unit/throwing.cpp)
target_link_options(test_sat_exceptions PRIVATE
  LINKER:--wrap=ipasir_init,--wrap=ipasir_add,--wrap=ipasir_solve,--wrap=ipasir_release)
add_subdirectory(oracle/lemon)
target_link_libraries(test_option_tables PRIVATE exactmirrors_cli)

add_executable(package_rules package/rules.c)
target_link_libraries(package_rules PRIVATE exactmirrors::rules_static)
add_test(NAME package_rules COMMAND package_rules)
set_tests_properties(package_rules PROPERTIES LABELS package)

if(WIN32)
  add_subdirectory(windows)
  return()
endif()

target_link_libraries(test_cli_output PRIVATE exactmirrors_cli)
target_link_options(test_cli_output PRIVATE LINKER:--wrap=uv_fs_stat)

# The program with a checker that rejects everything, to provoke an internal error.
add_executable(rejecting ../src/cli/main.c cli/rejecting.c)
target_link_libraries(rejecting PRIVATE exactmirrors_cli)
target_link_options(rejecting PRIVATE LINKER:--wrap=verify_certificate)
target_compile_definitions(test_cli_search PRIVATE REJECTING_PROGRAM="$<TARGET_FILE:rejecting>")
add_dependencies(test_cli_search rejecting)

add_executable(planted cli/planted.c)
target_link_libraries(planted PRIVATE exactmirrors_solver)
target_link_options(planted PRIVATE ${quick_start_options})

em_glob_sources(campaign_sources oracle/campaign/*)
add_executable(campaign ${campaign_sources})
target_link_libraries(campaign PRIVATE test_support)
add_test(NAME campaign COMMAND campaign contest 1 8 3)
set_tests_properties(campaign PROPERTIES LABELS oracle)

# scripts/fuzz sets EXACTMIRRORS_LIBFUZZER. Without it the targets only replay files.
add_library(fuzz_replay OBJECT fuzz/replay.c)
target_link_libraries(fuzz_replay PRIVATE test_support)
foreach(target board answer box lattice certificate solution table)
  add_executable(fuzz_${target} fuzz/${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE test_support
                        $<IF:$<BOOL:${EXACTMIRRORS_LIBFUZZER}>,-fsanitize=fuzzer,$<TARGET_OBJECTS:fuzz_replay>>)
  add_dependencies(fuzz_${target} fuzz_replay)
endforeach()
add_test(NAME fuzz_seeds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seed ${PROJECT_BINARY_DIR} corpus)
set_tests_properties(fuzz_seeds PROPERTIES LABELS fuzz)

# Each KIND/test_NAME.py that is named here is one unittest program. With -v it gives the reason for
# each skip. Debian's Selenium is for Debian's Python, which need not be the first on the PATH.
find_program(TEST_PYTHON python3 HINTS /usr/bin)
function(em_python_tests kind)
  foreach(name IN LISTS ARGN)
    add_test(NAME ${name} COMMAND ${TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${kind}/test_${name}.py -v)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS ${kind}
                         ENVIRONMENT EXACTMIRRORS_PROGRAM=${PROJECT_BINARY_DIR}/exactmirrors)
  endforeach()
endfunction()
em_python_tests(cli benchmark_run export_folder machines pairing shrinking significance solver_outputs writing)
em_python_tests(contract commands compare gathering stored_files story)
em_python_tests(oracle export_proofs)
em_python_tests(browser simulator saved_work)
em_python_tests(docs links)
add_test(NAME interfaces COMMAND ${TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/interfaces/cases.py
                                 ${PROJECT_BINARY_DIR}/exactmirrors)
set_tests_properties(interfaces PROPERTIES LABELS contract)
set_property(TEST benchmark_run APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/benchmarks)

include(docs.cmake)

# scripts/web builds these. The target is for the compiler's warnings and clang-tidy.
add_library(web_binding OBJECT ${web_sources})
target_link_libraries(web_binding PRIVATE exactmirrors_commands)

# scripts/check-package builds these. The target only tells clang-tidy how to read them.
em_glob_sources(package_sources package/*)
add_library(package_users OBJECT EXCLUDE_FROM_ALL ${package_sources})
target_link_libraries(package_users PRIVATE exactmirrors_rules)
