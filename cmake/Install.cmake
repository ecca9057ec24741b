# What `cmake --install` puts in place. No installed file names the prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Installs NAME.pc; the further arguments are what a static link needs, as CMake names libraries.
function(em_install_pkg_config name description)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_include ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM ARGN PREPEND -l REGEX "^[^-/]" OUTPUT_VARIABLE private)
  list(JOIN private " " private)
  configure_file(packaging/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# scripts/run builds the programs alone. Nothing is installed until the libraries are there too.
foreach(library IN LISTS public_libraries)
  install(CODE "if(NOT EXISTS \"$<TARGET_FILE:${library}>\")
    message(FATAL_ERROR \"Not all is built. First run:\n  cmake --build ${PROJECT_BINARY_DIR}\")
  endif()")
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/exactmirrors)
install(FILES src/exactmirrors.h TYPE INCLUDE)
install(TARGETS ${public_libraries} EXPORT exactmirrors
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT exactmirrors NAMESPACE exactmirrors:: FILE exactmirrors-targets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/exactmirrors-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES packaging/exactmirrors-config.cmake
              ${PROJECT_BINARY_DIR}/exactmirrors-config-version.cmake
        DESTINATION ${package_folder})
em_install_pkg_config(exactmirrors-rules "Reading, tracing and scoring for Survival Signal" m)
if(TARGET exactmirrors-verify)
  install(TARGETS exactmirrors-verify)
endif()
if(EXACTMIRRORS_RULES_ONLY)
  return()
endif()

em_install_pkg_config(exactmirrors "${PROJECT_DESCRIPTION}" glpk ${glpk_needs} ${ipasir_names}
                      ${solver_needs})
install(TARGETS exactmirrors)
install(FILES README.md CHANGELOG.md packaging/copyright TYPE DOC)
em_install_notices(${CMAKE_INSTALL_DOCDIR}/notices)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL USE_SOURCE_PERMISSIONS)

# The man pages and the completion are filled in from the program's own tables.
if(UNIX AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  em_glob_sources(describe_sources packaging/*)
  add_executable(exactmirrors_describe ${describe_sources})
  target_link_libraries(exactmirrors_describe PRIVATE exactmirrors_cli)
  set(described "")
  foreach(file exactmirrors.1 exactmirrors-verify.1 completion.bash)
    set(template ${PROJECT_SOURCE_DIR}/packaging/${file}.in)
    add_custom_command(OUTPUT ${file} COMMAND exactmirrors_describe ${template} ${file}
                       DEPENDS exactmirrors_describe ${template} VERBATIM)
    list(APPEND described ${file})
  endforeach()
  add_custom_target(exactmirrors_manual ALL DEPENDS ${described})

  install(FILES ${PROJECT_BINARY_DIR}/exactmirrors.1 ${PROJECT_BINARY_DIR}/exactmirrors-verify.1
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  # bash-completion loads a file by the name of the command.
  foreach(program exactmirrors exactmirrors-verify)
    install(FILES ${PROJECT_BINARY_DIR}/completion.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  endforeach()
endif()

if(top_level)
  include(cmake/Package.cmake)
endif()
