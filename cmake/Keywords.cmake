# A script: cmake -DFOLDER=PATH -P Keywords.cmake
# Writes the search options of src/api/options.h, with their types, as FOLDER/keywords.d.ts for
# JavaScript and FOLDER/exactmirrors/_keywords.py for Python.

cmake_minimum_required(VERSION 3.18)

# For each type of option: its type in Python, and in TypeScript.
set(SWITCH "bool" "boolean")
set(WHOLE "int" "number")
set(UINT64 "int" "number | bigint")
set(REAL "float" "number")
set(SECONDS ${REAL})
set(FRACTION ${REAL})
set(HOLE "tuple[int, int]" "[x: number, y: number]")

file(READ ${CMAKE_CURRENT_LIST_DIR}/../src/api/options.h table)
string(REPLACE ";" "," table "${table}")
set(row_pattern "ROW\\(([a-z0-9_]+), +AS_([A-Z0-9]+)(_OR)?\\(([^)]*)\\),[^\"]*\"([^\"]*)\"\\)")
string(REGEX MATCHALL "${row_pattern}" rows "${table}")
foreach(row IN LISTS rows)
  string(REGEX MATCH "${row_pattern}" row "${row}")
  set(name ${CMAKE_MATCH_1})
  set(kind ${CMAKE_MATCH_2})
  set(help "${CMAKE_MATCH_5}")
  set(python_words "Literal[${CMAKE_MATCH_4}]")
  string(REPLACE "," " |" script_words "${CMAKE_MATCH_4}")
  if(kind STREQUAL "CHOICE")
    set(python_type "${python_words}")
    set(script_type "${script_words}")
  else()
    list(GET ${kind} 0 python_type)
    list(GET ${kind} 1 script_type)
  endif()
  if(CMAKE_MATCH_3)
    string(APPEND python_type " | ${python_words}")
    string(APPEND script_type " | ${script_words}")
  endif()
  string(APPEND kinds "    \"${name}\": \"${kind}\",\n")
  if(name STREQUAL "encoding")
    set(encoding "${python_type}")
  endif()
  # These two are arguments of `prove` and `count`.
  if(NOT name MATCHES "^(target|at_least)$")
    string(APPEND python "    ${name}: ${python_type} | None  # ${help}\n")
    string(APPEND script "  /** ${help} */\n  ${name}?: ${script_type};\n")
  endif()
endforeach()

file(WRITE ${FOLDER}/keywords.d.ts "interface SearchKeywords {\n${script}}\n")
file(WRITE ${FOLDER}/exactmirrors/_keywords.py
     "\"\"\"The options of a search. The build writes this file from the library's table.\"\"\"\n\n"
     "from typing import Literal, TypedDict\n\nEncoding = ${encoding}\n\nKINDS = {\n${kinds}}\n\n\n"
     "class SearchKeywords(TypedDict, total=False):\n${python}")
