# A user's project, which scripts/check-package builds outside the checkout: against the installed
# library, or with REPOSITORY against a clone.
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES C)

function(get_settings variable)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${variable} "type=${CMAKE_BUILD_TYPE} flags=${CMAKE_C_FLAGS} ${options} ${definitions}\
 standard=${CMAKE_C_STANDARD} libdir=${CMAKE_INSTALL_LIBDIR}" PARENT_SCOPE)
endfunction()

get_settings(before)
if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(exactmirrors GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(exactmirrors)
else()
  find_package(exactmirrors 1.0 REQUIRED)
endif()
get_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "The library changed '${before}' to '${after}'")
endif()

function(add_user name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

add_user(rules_shared rules.c exactmirrors::rules)
add_user(rules_static rules.c exactmirrors::rules_static)
if(NOT EXACTMIRRORS_RULES_ONLY)
  add_user(solve_shared solve.c exactmirrors::exactmirrors)
  add_user(solve_static solve.c exactmirrors::static)
  add_user(solve_both solve.c exactmirrors::rules_static exactmirrors::static)
endif()
