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
glob_sources(solver_sources src/base/* src/graph/* src/search/* src/api/* encoders/* solvers/*)
glob_sources(program_sources src/cli/*)
list(REMOVE_ITEM solver_sources "" ${rules_sources})

file(CONFIGURE OUTPUT empty.c CONTENT "typedef int empty;\n")
foreach(sources rules_sources solver_sources)
  if(NOT ${sources})
    set(${sources} ${PROJECT_BINARY_DIR}/empty.c)
  endif()
endforeach()

# Reading, tracing and scoring: needs no solver.
add_library(exactmirrors_rules STATIC ${rules_sources})
target_include_directories(exactmirrors_rules PUBLIC src .)
target_link_libraries(exactmirrors_rules PUBLIC m)

add_library(exactmirrors_solver STATIC ${solver_sources})
set_target_properties(exactmirrors_solver PROPERTIES OUTPUT_NAME exactmirrors)
target_link_libraries(exactmirrors_solver
  PUBLIC exactmirrors_rules deps::glpk deps::ipasir Threads::Threads
  PRIVATE deps::lemon)

if(program_sources)
  add_executable(exactmirrors ${program_sources})
  target_link_libraries(exactmirrors PRIVATE exactmirrors_solver deps::jansson)
  if(link_statically)
    target_link_options(exactmirrors PRIVATE -static)
  endif()
endif()

if(EXACTMIRRORS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

add_executable(stopwatch EXCLUDE_FROM_ALL benchmarks/stopwatch.c)
