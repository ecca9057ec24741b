# The library as WebAssembly, behind src/web/binding. scripts/web puts it in the module and the page.

add_executable(exactmirrors_web ${web_sources})
set_target_properties(exactmirrors_web PROPERTIES OUTPUT_NAME exactmirrors SUFFIX .wasm)
target_link_libraries(exactmirrors_web PRIVATE exactmirrors_commands)
# src/web/module supplies the functions that are left undefined.
target_link_options(exactmirrors_web PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                    -sEXPORTED_FUNCTIONS=_web_input,_web_call
                    LINKER:--wrap=emscripten_resize_heap)
