# Defines a deps::NAME target for each library, and sets `link_statically`, `ipasir_libraries` and
# `glpk_needs`, the names of the libraries that a static GLPK needs.

include(CheckCXXSourceCompiles)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# Looks for a header and, unless `library` is empty, a library. Without them, the Debian package
# joins `missing_packages`, so that one message can name them all.
macro(em_find_files name package header library)
  if(NOT "${header}" STREQUAL "")
    find_path(${name}_INCLUDE_DIR ${header})
    if(NOT ${name}_INCLUDE_DIR)
      list(APPEND missing_packages ${package})
    endif()
  endif()
  if(NOT "${library}" STREQUAL "")
    find_library(${name}_LIBRARY ${library})
    if(NOT ${name}_LIBRARY)
      list(APPEND missing_packages ${package})
    endif()
  endif()
endmacro()

function(em_define_dependency name include_dir)
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${include_dir})
  target_link_libraries(deps::${name} INTERFACE ${ARGN})
endfunction()

# Sets `result` to whether a call of each of the C functions links. The answer is cached until the
# libraries change.
function(em_check_links result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FUNCTIONS;LIBRARIES")
  if(NOT "${arg_LIBRARIES}" STREQUAL "${${result}_LIBRARIES}")
    unset(${result} CACHE)
    set(${result}_LIBRARIES "${arg_LIBRARIES}" CACHE INTERNAL "")
  endif()
  foreach(function IN LISTS arg_FUNCTIONS)
    string(APPEND declarations "extern \"C\" void ${function}();\n")
    string(APPEND calls "${function}();\n")
  endforeach()
  set(CMAKE_REQUIRED_LIBRARIES ${arg_LIBRARIES} ${system_libraries} Threads::Threads)
  if(EXACTMIRRORS_SANITIZE)
    # The library under test may itself be instrumented.
    get_directory_property(CMAKE_REQUIRED_LINK_OPTIONS LINK_OPTIONS)
  endif()
  check_cxx_source_compiles("${declarations}int main() {\n${calls}}" ${result})
endfunction()

set(missing_packages "")
em_find_files(GLPK libglpk-dev glpk.h glpk)
em_find_files(JANSSON libjansson-dev jansson.h jansson)
if(NOT EMSCRIPTEN)
  em_find_files(UV libuv1-dev uv.h uv)
endif()
em_find_files(UTF8PROC libutf8proc-dev utf8proc.h utf8proc)
if(EXACTMIRRORS_IPASIR)
  set(ipasir_libraries ${EXACTMIRRORS_IPASIR})
else()
  em_find_files(CADICAL libcadical-dev "" cadical)
  set(ipasir_libraries ${CADICAL_LIBRARY})
endif()
if(EXACTMIRRORS_TESTS)
  em_find_files(CMOCKA libcmocka-dev cmocka.h cmocka)
  em_find_files(LEMON liblemon-dev lemon/matching.h lemon)
endif()
if(missing_packages)
  list(REMOVE_DUPLICATES missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Libraries are missing. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${missing_packages}\n"
                      "For other systems, see docs/building.md.")
endif()

em_check_links(EM_HAVE_IPASIR LIBRARIES ${ipasir_libraries}
               FUNCTIONS ipasir_init ipasir_release ipasir_add ipasir_assume ipasir_solve ipasir_val
                         ipasir_failed ipasir_set_terminate ipasir_signature)
if(NOT EM_HAVE_IPASIR)
  unset(EM_HAVE_IPASIR CACHE)
  message(FATAL_ERROR "The IPASIR functions do not link from '${ipasir_libraries}'. Set "
                      "EXACTMIRRORS_IPASIR to the library's full path, then any libraries that "
                      "it needs, separated by semicolons.")
endif()
# IPASIR's signature string carries no version, so only the linker can tell what is there.
em_check_links(EM_HAVE_CADICAL_EXTRAS LIBRARIES ${ipasir_libraries}
               FUNCTIONS ccadical_set_option ccadical_limit)

# What GLPK needs depends on how it was configured; the linker ignores the archives it does not.
set(shared_ending "[.](so|dll[.]a)$")
string(REGEX REPLACE ${shared_ending} ".a" glpk_archives "${GLPK_LIBRARY}")
set(glpk_needs "")
foreach(name amd colamd suitesparseconfig gmp ltdl z)
  find_library(GLPK_${name}_ARCHIVE lib${name}.a)
  if(GLPK_${name}_ARCHIVE)
    list(APPEND glpk_archives ${GLPK_${name}_ARCHIVE})
    list(APPEND glpk_needs ${name})
  endif()
endforeach()
list(APPEND glpk_archives ${CMAKE_DL_LIBS} m)

# Loading shared libraries takes longer than solving a contest board. macOS has no static programs.
set(glpk_libraries ${GLPK_LIBRARY})
set(program_libraries ${JANSSON_LIBRARY} ${UV_LIBRARY} ${UTF8PROC_LIBRARY})
set(link_statically OFF)
if(EXACTMIRRORS_STATIC AND NOT EXACTMIRRORS_SANITIZE AND NOT APPLE AND NOT EMSCRIPTEN)
  find_library(UV_ARCHIVE NAMES libuv.a libuv_a.a)
  set(program_archives ${JANSSON_LIBRARY} ${UV_ARCHIVE} ${UTF8PROC_LIBRARY})
  list(TRANSFORM program_archives REPLACE ${shared_ending} ".a")
  list(FILTER program_archives EXCLUDE REGEX NOTFOUND)
  em_check_links(EM_HAVE_STATIC_LINK
                 FUNCTIONS glp_intopt ipasir_init json_dumps uv_spawn utf8proc_NFC
                 LIBRARIES -static ${glpk_archives} ${program_archives} ${ipasir_libraries})
  if(EM_HAVE_STATIC_LINK)
    set(link_statically ON)
    set(glpk_libraries ${glpk_archives})
    set(program_libraries ${program_archives})
  else()
    message(STATUS "Linking shared libraries, which start more slowly: a static link needs "
                   "libltdl-dev, zlib1g-dev and an IPASIR archive")
  endif()
endif()

em_define_dependency(glpk ${GLPK_INCLUDE_DIR} ${glpk_libraries})
# What only the program needs.
em_define_dependency(program "${JANSSON_INCLUDE_DIR};${UV_INCLUDE_DIR};${UTF8PROC_INCLUDE_DIR}"
                     ${program_libraries} ${system_libraries})
if(link_statically)
  target_compile_definitions(deps::program INTERFACE UTF8PROC_STATIC)
endif()
em_define_dependency(ipasir "" ${ipasir_libraries} ${system_libraries})
if(EM_HAVE_CADICAL_EXTRAS)
  target_compile_definitions(deps::ipasir INTERFACE EXACTMIRRORS_CADICAL_EXTRAS)
endif()
if(EXACTMIRRORS_TESTS)
  em_define_dependency(cmocka ${CMOCKA_INCLUDE_DIR} ${CMOCKA_LIBRARY})
  em_define_dependency(lemon ${LEMON_INCLUDE_DIR} ${LEMON_LIBRARY})
endif()
