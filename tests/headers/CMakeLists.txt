set(include_dir ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.h*)

add_test(NAME headers/include-direction
         COMMAND ${CMAKE_COMMAND} -Dinclude_dir=${include_dir}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/include_direction.cmake)

add_executable(aimstep_own_assert own_assert.cpp)
target_link_libraries(aimstep_own_assert PRIVATE aimstep::aimstep aimstep_warnings)
add_test(NAME headers/own-assert COMMAND aimstep_own_assert)

if(MSVC)
  aimstep_skip(headers/compile "g++ or clang")
  return()
endif()

aimstep_script_test(headers/targets targets.sh)

aimstep_long_folder() # from here on

find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
  aimstep_skip(headers/bullet "Bullet")
  list(FILTER headers EXCLUDE REGEX "interop/bullet")
  set(BULLET_INCLUDE_DIRS "")
endif()

if(NOT (TARGET aimstep::tinyobjloader AND TARGET aimstep::tinygltf))
  aimstep_skip(headers/levels "tinyobjloader and tinygltf")
  list(FILTER headers EXCLUDE REGEX "io/((level|level_from_memory|rig)\\.hpp|detail/(gltf|obj)_)")
endif()

set(jolt_headers ${headers})
list(FILTER jolt_headers INCLUDE REGEX "interop/(detail/)?jolt")
list(REMOVE_ITEM headers ${jolt_headers})

# Each header that a user may include, alone, as part of the build.
function(compile_alone target)
  add_library(${target} OBJECT)
  list(FILTER ARGN EXCLUDE REGEX "/detail/")
  foreach(header IN LISTS ARGN)
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include \"${header}\"\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
  endforeach()
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  target_link_libraries(${target} PRIVATE aimstep::aimstep aimstep_warnings)
endfunction()

compile_alone(aimstep_headers_alone ${headers})
target_sources(aimstep_headers_alone PRIVATE generic_lambda.cpp)
target_include_directories(aimstep_headers_alone SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(aimstep_headers_alone PRIVATE aimstep::eigen aimstep::io)

if(TARGET aimstep_jolt)
  compile_alone(aimstep_jolt_headers_alone ${jolt_headers})
  target_link_libraries(aimstep_jolt_headers_alone PRIVATE aimstep_jolt)

  # Jolt does not survive an engine's macros, so its headers come before those and ours after.
  set(lines "#include <Jolt/Jolt.h>")
  foreach(header IN LISTS jolt_headers)
    file(STRINGS ${include_dir}/${header} jolts_own REGEX "^#include <Jolt/")
    list(APPEND lines ${jolts_own})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${include_dir}/${header})
  endforeach()
  list(APPEND lines "#include \"headers/engine_macros.hpp\"" "#include \"aimstep/interop/jolt.hpp\"")
  list(JOIN lines "\n" lines)
  file(CONFIGURE OUTPUT jolt_after_macros.cpp CONTENT "${lines}\n")
  target_sources(aimstep_jolt_headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/jolt_after_macros.cpp)
else()
  aimstep_skip(headers/jolt "Jolt")
endif()

# All of them together in a host's surroundings. fmt itself does not survive an engine's macros.
list(FILTER headers EXCLUDE REGEX "interop/fmt|aimstep/io/")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT every_header.cpp CONTENT "${includes}")

get_target_property(eigen_dirs Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set(system_dirs ${eigen_dirs} ${BULLET_INCLUDE_DIRS})
list(TRANSFORM system_dirs PREPEND -isystem)

function(compile_every_header test compiler)
  add_test(NAME headers/${test}
           COMMAND ${compiler} ${ARGN} ${aimstep_warning_flags} -Werror -fno-exceptions -fno-rtti
                   -fsyntax-only -I${include_dir} -I${CMAKE_CURRENT_SOURCE_DIR} ${system_dirs}
                   every_header.cpp)
endfunction()

foreach(standard 17 20)
  compile_every_header(engine-macros-c++${standard} ${CMAKE_CXX_COMPILER} -std=c++${standard}
                       -include engine_macros.hpp)
endforeach()

find_program(AIMSTEP_MINGW x86_64-w64-mingw32-g++-posix)
if(AIMSTEP_MINGW)
  compile_every_header(after-windows.h ${AIMSTEP_MINGW} -std=c++17 -include windows.h)
else()
  aimstep_skip(headers/after-windows.h "MinGW")
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_test(NAME headers/x87-refused
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -mno-sse -mfpmath=387 -E -I${include_dir}
                   -o x87.ii alone/aimstep/core/real.hpp.cpp)
  set_tests_properties(headers/x87-refused PROPERTIES PASS_REGULAR_EXPRESSION "error.*x87 unit")
endif()
