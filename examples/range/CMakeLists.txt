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
aimstep_require(nlohmann_json tinyobjloader TinyGLTF)
set(libraries fmt::fmt aimstep::utf8cpp nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
              aimstep::tinyobjloader aimstep::tinygltf)
set(headers fmt/format.h utf8/unchecked.h nlohmann/json.hpp toml++/toml.h tiny_obj_loader.h tiny_gltf.h)
foreach(library header IN ZIP_LISTS libraries headers)
  string(REGEX MATCH "^[^/]+" name ${header})
  string(MAKE_C_IDENTIFIER AIMSTEP_FOLDER_OF_${name} folder)
  get_target_property(hints ${library} INTERFACE_INCLUDE_DIRECTORIES)
  find_path(${folder} ${header} HINTS ${hints} PATH_SUFFIXES utf8cpp REQUIRED)
  file(COPY ${${folder}}/${name} DESTINATION include)
endforeach()

# Some copies of tinygltf include it by this name.
file(CONFIGURE OUTPUT include/json.hpp CONTENT "#include <nlohmann/json.hpp>\n")
file(CONFIGURE OUTPUT include/model_readers.cpp CONTENT [[
#define TINYGLTF_IMPLEMENTATION
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_gltf.h>
#include <tiny_obj_loader.h>
#undef TINYGLTF_IMPLEMENTATION
#undef TINYOBJLOADER_IMPLEMENTATION
]])
# Those two and toml++ name file streams, which this C++ library only declares. None is ever opened.
file(CONFIGURE OUTPUT include/failing_files.hpp CONTENT [[
#include <sstream>
#if defined(_LIBCPP_HAS_NO_FILESYSTEM)
struct FailingFile : std::stringstream {
  template <class... Arguments> FailingFile(const Arguments&...) { setstate(failbit); }
  template <class... Arguments> void open(const Arguments&...) {}
  bool is_open() const { return false; }
  void close() {}
};
template <> struct std::basic_ifstream<char> : FailingFile { using FailingFile::FailingFile; };
template <> struct std::basic_ofstream<char> : FailingFile { using FailingFile::FailingFile; };
#endif
]])

set(wasm_flags --target=wasm32-wasi -fno-exceptions -fvisibility=hidden)
set(wasm_definitions -DFMT_HEADER_ONLY -DTINYGLTF_NO_FS -DTINYGLTF_NO_STB_IMAGE
                     -DTINYGLTF_NO_STB_IMAGE_WRITE)
function(aimstep_range_object name optimisation)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0.cpp\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" unity)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <failing_files.hpp>\n${unity}")
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${AIMSTEP_WASM_COMPILER} ${wasm_flags} -std=c++17 ${optimisation} -DNDEBUG
            ${aimstep_warning_flags} $<$<BOOL:${AIMSTEP_WARNINGS_AS_ERRORS}>:-Werror>
            ${wasm_definitions} -isystem include -I${PROJECT_SOURCE_DIR}/include
            -I${PROJECT_SOURCE_DIR}/examples -iquote ${CMAKE_CURRENT_SOURCE_DIR}/game
            -MD -MF ${name}.d -c ${name}.cpp -o ${name}.o
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp
    DEPFILE ${name}.d
    COMMENT "Compiling the range's ${name} to WebAssembly"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

aimstep_range_object(play -O1 bots fittings footing moment puppet session survey world)
aimstep_range_object(interface -O1 armoury cast exports firing_range rack score shapes_view traces view)
aimstep_range_object(levels -O1 model_readers bakery)
set(objects play.o interface.o levels.o)

# A tick needs hundreds of kilobytes of stack, and the default is 64.
add_custom_command(
  OUTPUT ${stage}/game.wasm
  COMMAND ${AIMSTEP_WASM_COMPILER} ${wasm_flags} -mexec-model=reactor ${objects}
          -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=4194304 -o ${stage}/game.wasm
  DEPENDS ${objects}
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
               AIMSTEP_SAMPLES=${CMAKE_CURRENT_SOURCE_DIR}/samples AIMSTEP_DATA=${AIMSTEP_DATA}
               AIMSTEP_PICTURES=${CMAKE_CURRENT_BINARY_DIR}/pictures
               AIMSTEP_CHROMIUM=${AIMSTEP_CHROMIUM} AIMSTEP_TOOL=$<TARGET_FILE:aimstep_tool>)
endif()
set_tests_properties(range.browser PROPERTIES LABELS browser TIMEOUT 900)
