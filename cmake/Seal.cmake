# A script: links all of ARCHIVE, and what it needs of the archives USED, into OBJECT. Only the
# `em_` names that ARCHIVE itself defines stay global. So the solver's object has a private copy of
# the rules, and the rules library can be linked beside it in either order. CADICAL says whether
# the SAT solver is CaDiCaL.
cmake_minimum_required(VERSION 3.18)

macro(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Failed (${status}): ${ARGN}")
  endif()
endmacro()

get_filename_component(folder ${OBJECT} DIRECTORY)
file(MAKE_DIRECTORY ${folder})
set(open ${OBJECT}.open)

# C++ keeps inline functions in groups, which a later link would drop for the caller's own copies.
run(${CC} -r -nostdlib -o ${open} -Wl,--force-group-allocation
    -Wl,--whole-archive ${ARCHIVE} -Wl,--no-whole-archive ${USED})

# objcopy cannot make GCC's "unique" symbols local until they are weak.
run(${NM} -P -g ${open})
string(REGEX MATCHALL "\n[^ \n]+ u " unique "\n${output}")
list(TRANSFORM unique REPLACE "\n([^ ]+) u " "--weaken-symbol=\\1")
if(unique)
  run(${OBJCOPY} ${unique} ${open})
endif()

# A shared CaDiCaL stays outside, and the caller's own solver may answer to the IPASIR names. It
# would then be mixed with CaDiCaL's own calls. CaDiCaL has each function under a second name.
if(CADICAL)
  run(${NM} -P --undefined-only ${open})
  string(REGEX MATCHALL "ipasir_[a-z_]+" renamed "${output}")
  list(TRANSFORM renamed REPLACE "ipasir_(.*)" "--redefine-sym=ipasir_\\1=ccadical_\\1")
endif()

run(${NM} -P -g --defined-only ${ARCHIVE})
string(REGEX MATCHALL "\nem_[a-z0-9_]+" public "${output}")
list(TRANSFORM public REPLACE "\n" "--keep-global-symbol=")
run(${OBJCOPY} ${public} ${renamed} ${open} ${OBJECT})
file(REMOVE ${open})
