cmake_minimum_required(VERSION 3.18)
project(exactmirrors VERSION 1.3.0 LANGUAGES C
        DESCRIPTION "Exact solver for the laser-and-mirrors puzzle Survival Signal")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(EXACTMIRRORS_TESTS "Build the tests (needs cmocka)" OFF)
option(EXACTMIRRORS_WERROR "Treat compiler warnings as errors" OFF)
option(EXACTMIRRORS_STATIC "Link the program statically where that works" ON)
option(EXACTMIRRORS_RULES_ONLY "Build only the rules library and the checker, with no solver" OFF)
option(EXACTMIRRORS_PYTHON "Build the library of the Python package" OFF)
option(EXACTMIRRORS_INSTALL "Add the rules for installing" ${top_level})
set(EXACTMIRRORS_SANITIZE "" CACHE STRING "Sanitizers: address (with undefined) or thread")
set(EXACTMIRRORS_IPASIR "" CACHE STRING
    "An IPASIR library to link instead of CaDiCaL, then any libraries that it needs")

if(NOT EXACTMIRRORS_RULES_ONLY)
  enable_language(CXX)
endif()
include(cmake/Compiler.cmake)
include(cmake/System.cmake)

# Sets `variable` to the C and C++ files whose paths, without the extension, match the patterns.
function(em_glob_sources variable)
  list(TRANSFORM ARGN APPEND .c OUTPUT_VARIABLE c_patterns)
  list(TRANSFORM ARGN APPEND .cpp OUTPUT_VARIABLE cpp_patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${c_patterns} ${cpp_patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

em_glob_sources(rules_sources src/text/* src/board/* src/render/* src/certificate/checker/*
                src/api/rules*)
em_glob_sources(solver_sources src/base/* src/graph/* src/bounds/* src/heuristics/* encoders/*
                encoders/*/* solvers/* solvers/*/* src/search/* src/explain/*
                src/certificate/writer/* src/api/*)
em_glob_sources(companion_sources src/companions/*)
em_glob_sources(command_sources src/commands/*)
em_glob_sources(web_sources src/web/binding/*)
em_glob_sources(program_sources src/os/* src/cli/* src/harness/* src/harness/*/*)
list(FILTER rules_sources EXCLUDE REGEX "/main[.]c$")
list(FILTER program_sources EXCLUDE REGEX "/main[.]c$")
list(REMOVE_ITEM solver_sources "" ${rules_sources})

# The archives here are internal: the programs and the tests see every name in them.
# cmake/Libraries.cmake makes the public libraries from the same objects.

file(GLOB page_sources CONFIGURE_DEPENDS src/render/page/*)
add_custom_command(OUTPUT page_text.c
  COMMAND ${CMAKE_COMMAND} -DFILE=page.html -DFOLDERS=${PROJECT_SOURCE_DIR}/src/render/page
          -DOUTPUT=page_text.c -P ${PROJECT_SOURCE_DIR}/cmake/JoinPage.cmake
  DEPENDS ${page_sources} cmake/JoinPage.cmake VERBATIM)

# Reading, tracing, scoring, drawing and verifying: needs no solver.
add_library(exactmirrors_rules STATIC ${rules_sources} ${PROJECT_BINARY_DIR}/page_text.c)
target_include_directories(exactmirrors_rules BEFORE PUBLIC src .)
target_link_libraries(exactmirrors_rules PUBLIC m)
# Packing a beam's x and y into a vector register slows each step.
set_source_files_properties(src/board/trace.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

# The rules library alone also builds on a system that src/os has no file for.
if(CMAKE_SYSTEM_NAME MATCHES "Linux|Windows|Darwin" OR NOT (EXACTMIRRORS_RULES_ONLY OR EMSCRIPTEN))
  find_package(Threads REQUIRED)
  add_library(exactmirrors_system STATIC ${system_sources})
  target_sources(exactmirrors_system INTERFACE ${system_resources})
  target_link_libraries(exactmirrors_system PUBLIC exactmirrors_rules ${system_libraries}
                        Threads::Threads)

  # The certificate checker needs no library beyond the system's.
  add_executable(exactmirrors-verify src/certificate/checker/main.c)
  target_link_libraries(exactmirrors-verify PRIVATE exactmirrors_system)
endif()

if(NOT EXACTMIRRORS_RULES_ONLY)
  include(cmake/Dependencies.cmake)

  add_library(exactmirrors_solver STATIC ${solver_sources})
  target_include_directories(exactmirrors_solver BEFORE PRIVATE src .)
  target_link_libraries(exactmirrors_solver
    PUBLIC exactmirrors_rules deps::glpk deps::ipasir Threads::Threads)

  add_library(exactmirrors_companions STATIC ${companion_sources})
  target_link_libraries(exactmirrors_companions PUBLIC exactmirrors_rules)

  # The commands that the program and the JavaScript module share.
  add_library(exactmirrors_commands STATIC ${command_sources})
  target_link_libraries(exactmirrors_commands
    PUBLIC exactmirrors_solver exactmirrors_companions deps::program)

  if(EMSCRIPTEN)
    include(cmake/Web.cmake)
    return()
  endif()

  add_library(exactmirrors_cli STATIC ${program_sources})
  target_link_libraries(exactmirrors_cli PUBLIC exactmirrors_commands exactmirrors_system)
  add_executable(exactmirrors src/cli/main.c)
  target_link_libraries(exactmirrors PRIVATE exactmirrors_cli)

  if(link_statically)
    set(quick_start_options -static)
  elseif(EXACTMIRRORS_SANITIZE STREQUAL "address" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # The tests start the programs thousands of times, and ASan allows no wholly static link.
    set(quick_start_options -static-libasan -static-libubsan -static-libstdc++ -static-libgcc -no-pie)
  endif()
  target_link_options(exactmirrors PRIVATE ${quick_start_options})
  target_link_options(exactmirrors-verify PRIVATE ${quick_start_options})

  if(EXACTMIRRORS_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

include(cmake/Libraries.cmake)
include(cmake/Notices.cmake)
# The tests' build has it too, for the compiler's warnings and clang-tidy.
if(EXACTMIRRORS_PYTHON OR (EXACTMIRRORS_TESTS AND TARGET exactmirrors::exactmirrors))
  include(cmake/Python.cmake)
endif()
if(EXACTMIRRORS_INSTALL)
  include(cmake/Install.cmake)
elseif(NOT top_level)
  # A parent project builds only what it links or asks for.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(top_level)
  add_executable(stopwatch EXCLUDE_FROM_ALL benchmarks/stopwatch.c)
  if(TARGET exactmirrors::static)
    add_executable(time_library EXCLUDE_FROM_ALL benchmarks/time_library.c)
    target_link_libraries(time_library PRIVATE exactmirrors::static)
  endif()
endif()
