# The notices that must go with the binaries, for the libraries inside them.

set(EXACTMIRRORS_ORIGINS "" CACHE STRING
    "Where the libraries came from, as packaging/notices takes it, if their files cannot tell")
mark_as_advanced(EXACTMIRRORS_ORIGINS)

# Sets `variable` to the files of the libraries that the programs and the public libraries link.
function(em_linked_files variable)
  set(files ${GLPK_LIBRARY} ${glpk_libraries} ${program_libraries} ${ipasir_libraries}
            ${cxx_runtime} c)
  set(folders ${files})
  list(FILTER folders INCLUDE REGEX "^-L")
  list(TRANSFORM folders REPLACE "^-L" "")
  set(names ${files})
  list(TRANSFORM names REPLACE "^-l" "")
  list(FILTER names EXCLUDE REGEX "^-|/")
  list(FILTER files INCLUDE REGEX "^/")
  foreach(name IN LISTS names)
    find_library(EM_FILE_OF_${name} ${name} HINTS ${folders} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    mark_as_advanced(EM_FILE_OF_${name})
    list(APPEND files ${EM_FILE_OF_${name}})
  endforeach()
  # A library that only the linker could find is listed as one from no package.
  list(TRANSFORM files REPLACE "^EM_FILE_OF_(.*)-NOTFOUND$" "./lib\\1")
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Usage: em_install_notices(FOLDER INSTALL_OPTION...)
function(em_install_notices folder)
  set(linked ${EXACTMIRRORS_ORIGINS})
  if(NOT linked)
    em_linked_files(linked)
  endif()
  install(CODE "
    get_filename_component(folder \"${folder}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
    set(linked \"${linked}\")
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/packaging/notices\" \"\$ENV{DESTDIR}\${folder}\"
                            \${linked} RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      message(WARNING \"The libraries' notices are incomplete. Add them before you distribute this.\")
    endif()" ${ARGN})
endfunction()
