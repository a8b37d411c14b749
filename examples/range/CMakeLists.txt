# The site is written to <build>/range. The page's sources are copied beside their npm packages in
# this folder's build directory, so that nothing is installed among the sources.
find_program(AIMSTEP_WASM_COMPILER NAMES clang++-19 clang++
             DOC "A clang with lld, wasi-libc and libc++ for wasm32-wasi")
find_program(AIMSTEP_NPM npm)
find_program(AIMSTEP_NODE NAMES node nodejs)
foreach(tool AIMSTEP_WASM_COMPILER AIMSTEP_NPM AIMSTEP_NODE)
  if(NOT ${tool})
    message(FATAL_ERROR "The range needs ${tool}. `sh cmake/quickstart.sh range` installs it.")
  endif()
endforeach()

set(site ${PROJECT_BINARY_DIR}/range)
set(stage ${CMAKE_CURRENT_BINARY_DIR}/web)

# The libraries get a folder to themselves: the system's would bring the host's C library along.
aimstep_require(nlohmann_json)
set(libraries fmt::fmt aimstep::utf8cpp nlohmann_json::nlohmann_json)
set(headers fmt/format.h utf8/unchecked.h nlohmann/json.hpp)
foreach(library header IN ZIP_LISTS libraries headers)
  cmake_path(GET header PARENT_PATH name)
  get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
  find_path(AIMSTEP_FOLDER_OF_${name} ${header} HINTS ${folders} PATH_SUFFIXES utf8cpp REQUIRED)
  file(COPY ${AIMSTEP_FOLDER_OF_${name}}/${name}/ DESTINATION include/${name})
endforeach()

set(wasm_flags --target=wasm32-wasi -fno-exceptions -fvisibility=hidden)
function(aimstep_range_object name optimisation)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0.cpp\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" unity)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${unity}")
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${AIMSTEP_WASM_COMPILER} ${wasm_flags} -std=c++17 ${optimisation} -DNDEBUG
            ${aimstep_warning_flags} $<$<BOOL:${AIMSTEP_WARNINGS_AS_ERRORS}>:-Werror>
            -DFMT_HEADER_ONLY -DJSON_NO_IO -isystem include -I${PROJECT_SOURCE_DIR}/include
            -I${PROJECT_SOURCE_DIR}/examples -MD -MF ${name}.d -c ${name}.cpp -o ${name}.o
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp
    DEPFILE ${name}.d
    COMMENT "Compiling the range's ${name} to WebAssembly"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

aimstep_range_object(session -O1 range/game/session)
aimstep_range_object(interface -O1 range/game/armoury range/game/exports range/game/level
                     range/game/traces range/game/view)

# States and outputs are tens of kilobytes each, and the default stack is 64.
add_custom_command(
  OUTPUT ${stage}/game.wasm
  COMMAND ${AIMSTEP_WASM_COMPILER} ${wasm_flags} -mexec-model=reactor session.o interface.o
          -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=4194304 -o ${stage}/game.wasm
  DEPENDS session.o interface.o
  COMMENT "Linking the range's WebAssembly module"
  VERBATIM)

file(GLOB web_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.json *.js page/* tests/*)
set(staged_files)
foreach(file IN LISTS web_files)
  add_custom_command(
    OUTPUT ${stage}/${file}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${stage}/${file}
    DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file}
    COMMENT "Staging ${file}"
    VERBATIM)
  list(APPEND staged_files ${stage}/${file})
endforeach()
file(MAKE_DIRECTORY ${stage})

add_custom_command(
  OUTPUT ${stage}/node_modules/.package-lock.json
  COMMAND ${AIMSTEP_NPM} ci --ignore-scripts --no-audit --no-fund --prefer-offline
  DEPENDS ${stage}/package.json ${stage}/package-lock.json
  WORKING_DIRECTORY ${stage}
  COMMENT "Installing the range's npm packages"
  VERBATIM)

add_custom_command(
  OUTPUT ${site}/index.html ${site}/range.js ${site}/range.css
  COMMAND ${AIMSTEP_NODE} bundle.js ${site}
  DEPENDS ${staged_files} ${stage}/game.wasm ${stage}/node_modules/.package-lock.json
  WORKING_DIRECTORY ${stage}
  COMMENT "Bundling the range"
  VERBATIM)
add_custom_target(aimstep_range ALL DEPENDS ${site}/index.html)

foreach(script types lint format)
  add_test(NAME range.${script} COMMAND ${AIMSTEP_NPM} run ${script} WORKING_DIRECTORY ${stage})
endforeach()

find_program(AIMSTEP_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT AIMSTEP_CHROMIUM OR NOT TARGET aimstep_tool)
  aimstep_skip(range.browser "Chromium and the command-line tool")
else()
  add_test(NAME range.browser COMMAND ${AIMSTEP_NPM} test WORKING_DIRECTORY ${stage})
  set_property(TEST range.browser PROPERTY ENVIRONMENT AIMSTEP_SITE=${site}
               AIMSTEP_CHROMIUM=${AIMSTEP_CHROMIUM} AIMSTEP_TOOL=$<TARGET_FILE:aimstep_tool>)
endif()
set_tests_properties(range.browser PROPERTIES LABELS browser TIMEOUT 900)
