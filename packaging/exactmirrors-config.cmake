# Defines exactmirrors::exactmirrors and exactmirrors::rules, which are shared libraries, and
# exactmirrors::static and exactmirrors::rules_static.

# Only exactmirrors::static needs GLPK's development files, so their absence is left to the linker.
if(NOT TARGET exactmirrors::glpk)
  find_library(GLPK_LIBRARY glpk)
  add_library(exactmirrors::glpk INTERFACE IMPORTED)
  if(GLPK_LIBRARY)
    target_link_libraries(exactmirrors::glpk INTERFACE "${GLPK_LIBRARY}")
  else()
    target_link_libraries(exactmirrors::glpk INTERFACE -lglpk)
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/exactmirrors-targets.cmake")
