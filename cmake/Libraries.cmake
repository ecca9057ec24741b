# The public libraries, whose targets are listed in `public_libraries`. They are made of the objects
# of the internal archives. On an ELF system each archive is first sealed into one object whose only
# global names are `em_` ones, so that a static library hides as much as a shared one.

set(public_libraries "")
string(COMPARE EQUAL "${CMAKE_EXECUTABLE_FORMAT}" ELF seals)

# A folder with the public header alone.
configure_file(src/exactmirrors.h include/exactmirrors.h COPYONLY)

# Usage: em_make_part(PART [ARCHIVE...])
# Sets PART_objects to the code of exactmirrors_PART. Sealing adds what it uses of the archives.
function(em_make_part part)
  set(internal exactmirrors_${part})
  set_target_properties(${internal} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  set(objects $<TARGET_OBJECTS:${internal}>)
  if(seals)
    # Without interposition, position-independent code is inlined as the programs' own is. Names
    # cannot be made local in the bytecode that link-time optimisation leaves.
    target_compile_options(${internal} PRIVATE -fno-semantic-interposition -fno-lto)
    set(objects ${PROJECT_BINARY_DIR}/sealed/${CMAKE_CFG_INTDIR}/${part}.o)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Seal.cmake)
    add_custom_command(OUTPUT ${objects} DEPENDS ${internal} exactmirrors_rules ${ARGN} ${script}
      COMMAND ${CMAKE_COMMAND} -DCC=${CMAKE_C_COMPILER} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
              -DARCHIVE=$<TARGET_FILE:${internal}> "-DUSED=${ARGN}" -DOBJECT=${objects}
              -DCADICAL=${EM_HAVE_CADICAL_EXTRAS} -P ${script}
      COMMENT "Sealing ${part}.o" VERBATIM)
  endif()
  # With Makefiles, libraries that share the objects would otherwise race to make them.
  add_custom_target(${internal}_part DEPENDS ${internal} ${objects})
  set(${part}_objects ${objects} PARENT_SCOPE)
endfunction()

# Usage: em_add_parts(TARGET PART...)
function(em_add_parts target)
  foreach(part IN LISTS ARGN)
    target_sources(${target} PRIVATE ${${part}_objects})
    add_dependencies(${target} exactmirrors_${part}_part)
  endforeach()
  if(seals OR NOT solver IN_LIST ARGN)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  endif()
  target_link_options(${target} PRIVATE ${library_options})
endfunction()

# Defines exactmirrors::NAME, the library libFILE of the given type, from the PARTS.
function(em_add_library name type file)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "PARTS;LINK")
  set(target exactmirrors_public_${name})
  add_library(${target} ${type})
  add_library(exactmirrors::${name} ALIAS ${target})
  em_add_parts(${target} ${arg_PARTS})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${arg_LINK})
  if(type STREQUAL "SHARED")
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR})
  endif()
  set(public_libraries ${public_libraries} ${target} PARENT_SCOPE)
endfunction()

em_make_part(rules)
em_add_library(rules SHARED exactmirrors-rules PARTS rules LINK m)
em_add_library(rules_static STATIC exactmirrors-rules PARTS rules LINK m)
if(EXACTMIRRORS_RULES_ONLY)
  return()
endif()

# `solver_needs` is what the solver's objects link, apart from GLPK and an IPASIR archive.
set(ipasir_archives ${ipasir_libraries})
list(FILTER ipasir_archives INCLUDE REGEX "[.]a$")
set(solver_needs ${ipasir_libraries})
list(FILTER solver_needs EXCLUDE REGEX "[.]a$")
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c[+][+]")
list(APPEND solver_needs ${cxx_runtime} ${system_libraries} m -pthread)

# Sealing takes that archive in, so that a caller may link another SAT solver of its own. Otherwise
# it is linked: by its path here, and by its name once installed.
em_make_part(solver $<TARGET_FILE:exactmirrors_rules> ${ipasir_archives})
if(seals)
  set(ipasir_archives "")
endif()
list(TRANSFORM ipasir_archives REPLACE "^.*/lib([^/]*)[.]a$" "\\1" OUTPUT_VARIABLE ipasir_names)
em_add_library(static STATIC exactmirrors PARTS solver rules
               LINK "$<BUILD_INTERFACE:${GLPK_LIBRARY};${ipasir_archives}>"
                    "$<INSTALL_INTERFACE:exactmirrors::glpk;${ipasir_names}>" ${solver_needs})

# Only ELF needs special code in a shared library, and a static GLPK there seldom has it.
if(seals)
  set(shared_needs ${GLPK_LIBRARY} ${solver_needs})
  em_check_links(EM_HAVE_SHARED_LINK FUNCTIONS glp_intopt ipasir_init
                 LIBRARIES -shared ${GLPK_LIBRARY} ${ipasir_libraries})
else()
  set(shared_needs ${glpk_libraries} ${ipasir_archives} ${solver_needs})
endif()
if(EM_HAVE_SHARED_LINK OR NOT seals)
  em_add_library(exactmirrors SHARED exactmirrors PARTS solver rules LINK ${shared_needs})
else()
  message(STATUS "Not building libexactmirrors.so: GLPK or the IPASIR library lacks -fPIC")
endif()
