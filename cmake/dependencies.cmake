# The libraries that the tool, the examples and the tests use. The download is of headers alone.
include(FetchContent)

# package: target, include folder in the archive, archive
set(aimstep_source_Eigen3 Eigen3::Eigen .
    https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz)
set(aimstep_source_fmt fmt::fmt include
    https://github.com/fmtlib/fmt/archive/9.1.0.tar.gz)
set(aimstep_source_tomlplusplus tomlplusplus::tomlplusplus include
    https://github.com/marzer/tomlplusplus/archive/v3.3.0.tar.gz)
set(aimstep_source_CLI11 CLI11::CLI11 include
    https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz)
set(aimstep_source_Catch2 Catch2::Catch2 single_include
    https://github.com/catchorg/Catch2/archive/v2.13.10.tar.gz)
set(aimstep_source_nlohmann_json nlohmann_json::nlohmann_json include
    https://github.com/nlohmann/json/archive/v3.11.2.tar.gz)

# aimstep_require(package...): each package's usual target, from the system or else downloaded.
function(aimstep_require)
  foreach(package IN LISTS ARGN)
    set(source ${aimstep_source_${package}})
    list(POP_FRONT source target include_dir url)
    if(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET)
    endif()
    if(NOT TARGET ${target})
      message(STATUS "aimstep: ${package} is not installed; downloading ${url}")
      FetchContent_Declare(${package} URL ${url} SOURCE_SUBDIR headers-only)
      FetchContent_MakeAvailable(${package})
      FetchContent_GetProperties(${package} SOURCE_DIR folder)
      add_library(${target} INTERFACE IMPORTED GLOBAL)
      target_include_directories(${target} INTERFACE ${folder}/${include_dir})
      if(package STREQUAL "fmt")
        target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY)
      endif()
    endif()
  endforeach()
endfunction()
