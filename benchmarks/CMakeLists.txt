aimstep_require(nlohmann_json)
find_package(benchmark CONFIG QUIET)
find_path(AIMSTEP_GLM_INCLUDE_DIR glm/glm.hpp)
if(NOT TARGET benchmark::benchmark OR NOT AIMSTEP_GLM_INCLUDE_DIR)
  message(FATAL_ERROR "The benchmarks need Google Benchmark and glm "
                      "(on Debian: libbenchmark-dev libglm-dev).")
endif()
if(MSVC)
  message(FATAL_ERROR "The benchmarks compare GCC or Clang flags, so they need one of the two.")
endif()

# A file's name sets its flags: *_avx2.cpp, *_fast_math.cpp, and otherwise plain -O2.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB avx2_sources *_avx2.cpp)
file(GLOB fast_math_sources *_fast_math.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set(this_processor -march=native)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(this_processor -mcpu=native)
endif()
set_source_files_properties(${fast_math_sources} PROPERTIES
                            COMPILE_OPTIONS "-O3;${this_processor};-ffast-math")

# The linker keeps the first copy of an inline function, which must be one that any CPU can run.
list(REMOVE_ITEM sources ${avx2_sources} ${fast_math_sources})
list(FILTER sources EXCLUDE REGEX "/(level_jolt|character_crowd|tick_counter)\\.cpp$")

set(AIMSTEP_BENCH_FLAGS -O2 CACHE STRING "With -O0 the benchmarks build sooner, but refuse to run")
function(aimstep_optimise_for_timing target)
  target_compile_options(${target} PRIVATE ${AIMSTEP_BENCH_FLAGS} -fno-math-errno)
  target_compile_definitions(${target} PRIVATE NDEBUG)
endfunction()

add_library(aimstep_bench_crowd OBJECT character_crowd.cpp)
target_link_libraries(aimstep_bench_crowd PUBLIC aimstep::aimstep aimstep_warnings benchmark::benchmark)
add_executable(aimstep_tick_counter tick_counter.cpp)
add_executable(aimstep_bench ${sources} ${avx2_sources} ${fast_math_sources})
add_dependencies(aimstep_bench aimstep_tick_counter)
foreach(target aimstep_bench_crowd aimstep_tick_counter aimstep_bench)
  aimstep_optimise_for_timing(${target})
endforeach()
target_link_libraries(aimstep_tick_counter PRIVATE aimstep_bench_crowd)
target_link_libraries(aimstep_bench PRIVATE aimstep_bench_crowd)
target_include_directories(aimstep_bench SYSTEM PRIVATE ${AIMSTEP_GLM_INCLUDE_DIR})
target_link_libraries(aimstep_bench PRIVATE aimstep::io aimstep_warnings
                                            benchmark::benchmark nlohmann_json::nlohmann_json)

# Without SLEEF, the figures that compare with it are skipped.
find_path(AIMSTEP_SLEEF_INCLUDE_DIR sleef.h)
find_library(AIMSTEP_SLEEF_LIBRARY sleef)
if(AIMSTEP_SLEEF_INCLUDE_DIR AND AIMSTEP_SLEEF_LIBRARY)
  target_compile_definitions(aimstep_bench PRIVATE AIMSTEP_HAS_SLEEF)
  target_include_directories(aimstep_bench SYSTEM PRIVATE ${AIMSTEP_SLEEF_INCLUDE_DIR})
  target_link_libraries(aimstep_bench PRIVATE ${AIMSTEP_SLEEF_LIBRARY})
endif()

# Likewise without Jolt. Its side is a library, which keeps Jolt's instruction set to itself.
target_include_directories(aimstep_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
set_property(SOURCE level_contest.cpp PROPERTY COMPILE_DEFINITIONS AIMSTEP_CONFIGURED_DATA="${AIMSTEP_DATA}"
             AIMSTEP_HAS_JOLT=$<TARGET_EXISTS:aimstep_jolt>)
if(TARGET aimstep_jolt)
  add_library(aimstep_bench_jolt STATIC level_jolt.cpp)
  aimstep_optimise_for_timing(aimstep_bench_jolt)
  target_link_libraries(aimstep_bench_jolt
                        PRIVATE aimstep::aimstep aimstep_jolt aimstep_warnings benchmark::benchmark)
  target_link_libraries(aimstep_bench PRIVATE aimstep_bench_jolt)
endif()

# The character again, each time in a namespace of its own: with the defences off, with the volatile
# fallback, and unoptimised.
foreach(build IN ITEMS plain volatile debug)
  add_library(aimstep_bench_${build} STATIC character_crowd.cpp)
  target_compile_definitions(aimstep_bench_${build} PRIVATE aimstep=aimstep_${build})
  target_link_libraries(aimstep_bench_${build}
                        PRIVATE aimstep::aimstep aimstep_warnings benchmark::benchmark)
  target_link_libraries(aimstep_bench PRIVATE aimstep_bench_${build})
endforeach()
aimstep_optimise_for_timing(aimstep_bench_plain)
target_compile_definitions(aimstep_bench_plain PRIVATE AIMSTEP_NO_ASM AIMSTEP_VOLATILE_FALLBACK=0)
aimstep_optimise_for_timing(aimstep_bench_volatile)
target_compile_definitions(aimstep_bench_volatile PRIVATE AIMSTEP_NO_ASM AIMSTEP_VOLATILE_FALLBACK=1)
target_compile_options(aimstep_bench_debug PRIVATE -O0 -UNDEBUG)

set_property(SOURCE character_compile.cpp PROPERTY COMPILE_DEFINITIONS
             AIMSTEP_COMPILER="${CMAKE_CXX_COMPILER}"
             AIMSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_program(AIMSTEP_VALGRIND valgrind)
set_property(SOURCE character_instructions.cpp PROPERTY COMPILE_DEFINITIONS
             AIMSTEP_VALGRIND="$<$<BOOL:${AIMSTEP_VALGRIND}>:${AIMSTEP_VALGRIND}>"
             AIMSTEP_TICK_COUNTER="$<TARGET_FILE:aimstep_tick_counter>")

# And the tick of simulation version 1, from the repository's history, where there is one.
set(released ${CMAKE_CURRENT_BINARY_DIR}/released)
if(NOT EXISTS ${released}/include)
  execute_process(COMMAND git archive -o ${released}.tar 5f53603 include benchmarks
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE failure ERROR_QUIET)
  if(NOT failure)
    file(ARCHIVE_EXTRACT INPUT ${released}.tar DESTINATION ${released})
  endif()
endif()
if(EXISTS ${released}/include)
  add_library(aimstep_bench_released STATIC ${released}/benchmarks/character_crowd.cpp)
  aimstep_optimise_for_timing(aimstep_bench_released)
  target_include_directories(aimstep_bench_released PRIVATE ${released}/include)
  target_compile_definitions(aimstep_bench_released PRIVATE aimstep=aimstep_released)
  target_link_libraries(aimstep_bench_released PRIVATE benchmark::benchmark)
  target_link_libraries(aimstep_bench PRIVATE aimstep_bench_released)
  set_property(SOURCE character.cpp PROPERTY COMPILE_DEFINITIONS AIMSTEP_HAS_RELEASED)
endif()
