# Settings and helpers for the project's own programs. None of it reaches a user's targets.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

option(AIMSTEP_LONG_TESTS "Also build the long checks, whose label is long" ON)
option(AIMSTEP_REQUIRE_ALL "Fail where a missing optional dependency would skip a test" OFF)
option(AIMSTEP_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(AIMSTEP_SANITIZE "" CACHE STRING "Sanitizers for the tool and tests, such as address,undefined")
set(AIMSTEP_DATA "" CACHE PATH "Folder of outside data; tests that need it skip without it")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  separate_arguments(aimstep_gcc_flags UNIX_COMMAND "$ENV{AIMSTEP_GCC_FLAGS}")
  # It then collects no garbage below about 1 GB, and so compiles sooner.
  add_compile_options(--param=ggc-min-heapsize=524288 ${aimstep_gcc_flags})
endif()

add_library(aimstep_warnings INTERFACE)
add_library(aimstep_sanitizers INTERFACE)
if(MSVC)
  target_compile_options(aimstep_warnings INTERFACE /W4 /bigobj /utf-8)
else()
  set(aimstep_warning_flags -Wall -Wextra -Wconversion -Wshadow)
  target_compile_options(aimstep_warnings INTERFACE
                         ${aimstep_warning_flags} $<$<BOOL:${AIMSTEP_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
# Unoptimised, each operation is then compiled and instrumented once, and not wherever it is used.
target_compile_definitions(aimstep_sanitizers INTERFACE AIMSTEP_NO_INLINE_UNOPTIMISED)
if(AIMSTEP_SANITIZE)
  target_compile_options(aimstep_sanitizers INTERFACE
                         -fsanitize=${AIMSTEP_SANITIZE} -fno-sanitize-recover=all)
  # Checks on every inlined temporary and member access make g++ take three times as long. ASan
  # still catches a bad pointer, and the fuzzer's clang build keeps them all.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(aimstep_sanitizers INTERFACE -fno-sanitize-address-use-after-scope
                           -fno-sanitize=null,alignment,vptr,pointer-overflow)
  endif()
  target_link_options(aimstep_sanitizers INTERFACE -fsanitize=${AIMSTEP_SANITIZE})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/jolt.cmake)

# aimstep_skip(test missing): for an optional dependency that was not found. ctest lists `test` as
# skipped; under AIMSTEP_REQUIRE_ALL it fails.
function(aimstep_skip test missing)
  message(STATUS "aimstep: skipping ${test}, which needs ${missing}")
  add_test(NAME ${test} COMMAND ${CMAKE_COMMAND} -E echo "skipped: needs ${missing}")
  if(AIMSTEP_REQUIRE_ALL)
    set_tests_properties(${test} PROPERTIES WILL_FAIL ON)
  else()
    set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
  endif()
endfunction()

# aimstep_script_test(test script argument...): a shell script, whose exit status 77 is such a skip.
function(aimstep_script_test test script)
  if(NOT UNIX)
    aimstep_skip(${test} "a POSIX shell")
    return()
  endif()
  add_test(NAME ${test} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  if(NOT AIMSTEP_REQUIRE_ALL)
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# aimstep_tool_test(test command...): a long check that needs the tool and a POSIX shell.
function(aimstep_tool_test test)
  if(NOT AIMSTEP_LONG_TESTS)
    return()
  elseif(TARGET aimstep_tool AND UNIX)
    add_test(NAME ${test} COMMAND ${ARGN})
  else()
    aimstep_skip(${test} "the tool and a POSIX shell")
  endif()
  set_tests_properties(${test} PROPERTIES LABELS long)
endfunction()

# Sets `result` to the folders here that have a CMakeLists.txt of their own.
function(aimstep_list_subdirectories result)
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# The calling folder is among the long checks.
macro(aimstep_long_folder)
  if(NOT AIMSTEP_LONG_TESTS)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY LABELS long)
endmacro()

# Compiles a target as at most `count` files, so that templates are instantiated less often.
# With GROUPS for the count, there is a file for each UNITY_GROUP; other sources stay by themselves.
function(aimstep_unity target count)
  if(count STREQUAL "GROUPS")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  else()
    get_target_property(sources ${target} SOURCES)
    list(LENGTH sources total)
    math(EXPR batch "(${total} + ${count} - 1) / ${count}")
    if(batch LESS 8)
      set(batch 8)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch})
  endif()
  # g++ takes the included sources for headers, and warns about their anonymous namespaces.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# The tool spends its time on text. At -O3 it runs little faster, and takes far longer to build.
function(aimstep_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
