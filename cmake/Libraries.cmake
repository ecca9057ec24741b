# The public libraries, whose targets are listed in `public_libraries`. Each internal archive is
# sealed into one object whose only global names are `em_` ones, and the static and the shared
# libraries are both made of those objects.

set(public_libraries "")
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  message(STATUS "Not building the public libraries, which need an ELF system")
  return()
endif()

# A folder with the public header alone.
configure_file(src/exactmirrors.h include/exactmirrors.h COPYONLY)

# Usage: em_seal(PART [ARCHIVE...])
# Seals exactmirrors_PART, with what it uses of the archives, and sets PART_object.
function(em_seal part)
  set(internal exactmirrors_${part})
  # Without interposition, position-independent code is inlined as the programs' own is. Names
  # cannot be made local in the bytecode that link-time optimisation leaves.
  set_target_properties(${internal} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${internal} PRIVATE -fno-semantic-interposition -fno-lto)

  set(object ${PROJECT_BINARY_DIR}/sealed/${CMAKE_CFG_INTDIR}/${part}.o)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Seal.cmake)
  add_custom_command(OUTPUT ${object} DEPENDS ${internal} exactmirrors_rules ${ARGN} ${script}
    COMMAND ${CMAKE_COMMAND} -DCC=${CMAKE_C_COMPILER} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
            -DARCHIVE=$<TARGET_FILE:${internal}> "-DUSED=${ARGN}" -DOBJECT=${object} -P ${script}
    COMMENT "Sealing ${part}.o" VERBATIM)
  # With Makefiles, libraries that share the object would otherwise race to make it.
  add_custom_target(${internal}_sealed DEPENDS ${object})
  set(${part}_object ${object} PARENT_SCOPE)
endfunction()

# Defines exactmirrors::NAME, the library libFILE of the given type, from the sealed PARTS.
function(em_add_library name type file)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "PARTS;LINK")
  set(target exactmirrors_public_${name})
  add_library(${target} ${type})
  add_library(exactmirrors::${name} ALIAS ${target})
  foreach(part IN LISTS arg_PARTS)
    target_sources(${target} PRIVATE ${${part}_object})
    add_dependencies(${target} exactmirrors_${part}_sealed)
  endforeach()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file}
                                             LINKER_LANGUAGE C)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${arg_LINK})
  if(type STREQUAL "SHARED")
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR})
    # The script also hides a static GLPK or C++ runtime.
    target_link_options(${target} PRIVATE
                        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
  endif()
  set(public_libraries ${public_libraries} ${target} PARENT_SCOPE)
endfunction()

em_seal(rules)
em_add_library(rules SHARED exactmirrors-rules PARTS rules LINK m)
em_add_library(rules_static STATIC exactmirrors-rules PARTS rules LINK m)
if(EXACTMIRRORS_RULES_ONLY)
  return()
endif()

# An IPASIR archive is sealed in, so that a caller may link another SAT solver of its own.
set(ipasir_archives ${ipasir_libraries})
list(FILTER ipasir_archives INCLUDE REGEX "[.]a$")
set(solver_needs ${ipasir_libraries})
list(FILTER solver_needs EXCLUDE REGEX "[.]a$")
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c[+][+]")
list(APPEND solver_needs ${cxx_runtime} m -pthread)

em_seal(solver $<TARGET_FILE:exactmirrors_rules> ${ipasir_archives})
em_add_library(static STATIC exactmirrors PARTS solver rules
               LINK $<BUILD_INTERFACE:${GLPK_LIBRARY}> $<INSTALL_INTERFACE:exactmirrors::glpk>
                    ${solver_needs})

em_check_links(EM_HAVE_SHARED_LINK FUNCTIONS glp_intopt ipasir_init
               LIBRARIES -shared ${GLPK_LIBRARY} ${ipasir_libraries})
if(EM_HAVE_SHARED_LINK)
  em_add_library(exactmirrors SHARED exactmirrors PARTS solver rules
                 LINK ${GLPK_LIBRARY} ${solver_needs})
else()
  message(STATUS "Not building libexactmirrors.so: GLPK or the IPASIR library lacks -fPIC")
endif()
