# Part of installing the wheel: copies the shared libraries that `library` loads into `folder`,
# beside its installed copy. A process loads each name only once, so under their own names they
# would be given to other packages too, such as gmpy2, which may need a later release.

function(patchelf)
  execute_process(COMMAND patchelf ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The wheel needs patchelf, which failed (${status}): ${ARGN}")
  endif()
endfunction()

# Every Linux has those that are left out.
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${library} RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|pthread|z|gcc_s|stdc[+][+])[.]so")

get_filename_component(name ${library} NAME)
set(copies ${folder}/${name})
set(replacements "")
foreach(original IN LISTS needed)
  get_filename_component(name ${original} NAME)
  string(REPLACE ".so" "-exactmirrors.so" new_name ${name})
  configure_file(${original} ${folder}/${new_name} COPYONLY)
  patchelf(--set-soname ${new_name} ${folder}/${new_name})
  list(APPEND copies ${folder}/${new_name})
  list(APPEND replacements --replace-needed ${name} ${new_name})
endforeach()

foreach(copy IN LISTS copies)
  patchelf(${replacements} ${copy})
  patchelf(--set-rpath $ORIGIN ${copy})
endforeach()
