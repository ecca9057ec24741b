# The library that the Python package loads: the public one, the pictures, and src/python's C.

if(NOT TARGET exactmirrors::exactmirrors)
  message(FATAL_ERROR "The Python package needs an ELF system, and GLPK and the IPASIR library "
                      "compiled with -fPIC.")
endif()

em_glob_sources(python_sources src/python/* src/render/*)
add_library(exactmirrors_python MODULE ${python_sources} ${solver_object} ${rules_object})
add_dependencies(exactmirrors_python exactmirrors_solver_sealed exactmirrors_rules_sealed)
set_target_properties(exactmirrors_python PROPERTIES OUTPUT_NAME exactmirrors-python)
target_include_directories(exactmirrors_python PRIVATE src ${GLPK_INCLUDE_DIR})
target_link_libraries(exactmirrors_python PRIVATE ${GLPK_LIBRARY} ${solver_needs})
# Its calls stay within it, even if the process has loaded another release of the library.
target_link_options(exactmirrors_python PRIVATE LINKER:-Bsymbolic
                    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
if(SKBUILD)
  install(TARGETS exactmirrors_python DESTINATION exactmirrors)
endif()
