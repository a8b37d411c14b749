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
list(REMOVE_ITEM sources ${avx2_sources} ${fast_math_sources} ${CMAKE_CURRENT_SOURCE_DIR}/level_jolt.cpp)
add_executable(aimstep_bench ${sources} ${avx2_sources} ${fast_math_sources})
target_compile_options(aimstep_bench PRIVATE -O2 -fno-math-errno)
target_compile_definitions(aimstep_bench PRIVATE NDEBUG)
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
set_property(SOURCE level.cpp PROPERTY COMPILE_DEFINITIONS AIMSTEP_CONFIGURED_DATA="${AIMSTEP_DATA}"
             AIMSTEP_HAS_JOLT=$<TARGET_EXISTS:aimstep_jolt>)
if(TARGET aimstep_jolt)
  add_library(aimstep_bench_jolt STATIC level_jolt.cpp)
  target_compile_options(aimstep_bench_jolt PRIVATE -O2 -fno-math-errno)
  target_compile_definitions(aimstep_bench_jolt PRIVATE NDEBUG)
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
target_compile_options(aimstep_bench_plain PRIVATE -O2 -fno-math-errno)
target_compile_definitions(aimstep_bench_plain PRIVATE NDEBUG AIMSTEP_NO_ASM AIMSTEP_VOLATILE_FALLBACK=0)
target_compile_options(aimstep_bench_volatile PRIVATE -O2 -fno-math-errno)
target_compile_definitions(aimstep_bench_volatile PRIVATE NDEBUG AIMSTEP_NO_ASM AIMSTEP_VOLATILE_FALLBACK=1)
target_compile_options(aimstep_bench_debug PRIVATE -O0 -UNDEBUG)

set_property(SOURCE character_compile.cpp PROPERTY COMPILE_DEFINITIONS
             AIMSTEP_COMPILER="${CMAKE_CXX_COMPILER}"
             AIMSTEP_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include")
