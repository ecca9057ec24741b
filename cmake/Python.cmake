# The library that the Python package loads, which is the public one with src/python's C, and the
# wheel's other files. They are the install component `wheel`.

if(NOT TARGET exactmirrors::exactmirrors)
  message(FATAL_ERROR "The Python package needs GLPK and the IPASIR library compiled with -fPIC.")
endif()

em_glob_sources(python_sources src/python/*)
add_library(exactmirrors_python SHARED ${python_sources})
em_add_parts(exactmirrors_python solver rules)
# It has one name on every system, so that the package need not ask which it is on.
set_target_properties(exactmirrors_python PROPERTIES OUTPUT_NAME exactmirrors-python SUFFIX .so)
target_include_directories(exactmirrors_python PRIVATE src ${GLPK_INCLUDE_DIR})
target_link_libraries(exactmirrors_python PRIVATE ${shared_needs})
if(NOT EXACTMIRRORS_PYTHON)
  return()
endif()

# pip names these two folders, and scripts/release uses the defaults.
if(NOT SKBUILD)
  set(SKBUILD_SCRIPTS_DIR scripts)
  set(SKBUILD_METADATA_DIR metadata)
endif()
set(in_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS exactmirrors_python LIBRARY DESTINATION exactmirrors ${in_wheel}
                                    RUNTIME DESTINATION exactmirrors ${in_wheel})
install(TARGETS exactmirrors exactmirrors-verify DESTINATION ${SKBUILD_SCRIPTS_DIR} ${in_wheel})
# `python -m exactmirrors` runs this copy, since `pip install --target` moves or drops the other.
install(TARGETS exactmirrors DESTINATION exactmirrors ${in_wheel})
set(keywords ${PROJECT_BINARY_DIR}/keywords)
add_custom_command(OUTPUT ${keywords}/exactmirrors/_keywords.py
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${keywords} -P ${PROJECT_SOURCE_DIR}/cmake/Keywords.cmake
  DEPENDS src/api/options.h cmake/Keywords.cmake VERBATIM)
target_sources(exactmirrors_python PRIVATE ${keywords}/exactmirrors/_keywords.py)
install(FILES ${keywords}/exactmirrors/_keywords.py DESTINATION exactmirrors ${in_wheel})
em_install_notices(${SKBUILD_METADATA_DIR}/licenses ${in_wheel})

if(seals)
  # Its calls stay within it, even if the process has loaded another release of the library.
  target_link_options(exactmirrors_python PRIVATE LINKER:-Bsymbolic)
  install(CODE [[
    set(library "$<TARGET_FILE:exactmirrors_python>")
    set(folder "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/exactmirrors")]]
    SCRIPT ${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake ${in_wheel})
endif()
