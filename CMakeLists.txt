cmake_minimum_required(VERSION 3.18)
project(exactmirrors VERSION 1.0.0 LANGUAGES C CXX)

option(EXACTMIRRORS_TESTS "Build the tests (needs cmocka)" OFF)
option(EXACTMIRRORS_WERROR "Treat compiler warnings as errors" OFF)
option(EXACTMIRRORS_STATIC "Link the program statically where that works" ON)
set(EXACTMIRRORS_SANITIZE "" CACHE STRING "Sanitizers: address (with undefined) or thread")
set(EXACTMIRRORS_IPASIR "" CACHE STRING
    "An IPASIR library to link instead of CaDiCaL, then any libraries that it needs")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

# Sets `variable` to the C and C++ files whose paths, without the extension, match the patterns.
function(glob_sources variable)
  list(TRANSFORM ARGN APPEND .c OUTPUT_VARIABLE c_patterns)
  list(TRANSFORM ARGN APPEND .cpp OUTPUT_VARIABLE cpp_patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${c_patterns} ${cpp_patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

glob_sources(rules_sources src/text/* src/board/* src/api/rules*)
glob_sources(checker_sources src/verify/*)
glob_sources(solver_sources src/base/* src/graph/* src/search/* src/api/* encoders/*
             encoders/export/* encoders/decode/* solvers/*)
glob_sources(program_sources src/cli/* src/cli/many/* src/cli/batch/* src/cli/judge/*)
list(FILTER checker_sources EXCLUDE REGEX "/main[.]c$")
list(REMOVE_ITEM solver_sources "" ${rules_sources})

# Reading, tracing and scoring: needs no solver.
add_library(exactmirrors_rules STATIC ${rules_sources})
target_include_directories(exactmirrors_rules PUBLIC src .)
target_link_libraries(exactmirrors_rules PUBLIC m)

add_library(exactmirrors_solver STATIC ${solver_sources})
set_target_properties(exactmirrors_solver PROPERTIES OUTPUT_NAME exactmirrors)
target_link_libraries(exactmirrors_solver
  PUBLIC exactmirrors_rules deps::glpk deps::ipasir Threads::Threads
  PRIVATE deps::lemon)

add_executable(exactmirrors ${program_sources})
target_link_libraries(exactmirrors PRIVATE exactmirrors_checker exactmirrors_solver deps::jansson)

# The certificate checker links no solver.
add_library(exactmirrors_checker STATIC ${checker_sources})
target_link_libraries(exactmirrors_checker PUBLIC exactmirrors_rules)
add_executable(exactmirrors-verify src/verify/main.c)
target_link_libraries(exactmirrors-verify PRIVATE exactmirrors_checker)

if(link_statically)
  target_link_options(exactmirrors PRIVATE -static)
  target_link_options(exactmirrors-verify PRIVATE -static)
endif()

if(EXACTMIRRORS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

add_executable(stopwatch EXCLUDE_FROM_ALL benchmarks/stopwatch.c)
