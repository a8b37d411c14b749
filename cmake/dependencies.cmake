# The libraries of aimstep::io, the tool, the examples and the tests. Only headers are taken from a
# download, and no project's own build is run.
include(FetchContent)

# package: target, include folder in the archive, archive, its SHA-256
set(aimstep_source_Eigen3 Eigen3::Eigen .
    https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz
    8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72)
# fmt 9 names an iterator that MSVC 19.51 has removed, and 12.2.0 fails on 32-bit x86 with GCC.
set(aimstep_source_fmt fmt::fmt include
    https://github.com/fmtlib/fmt/archive/12.1.0.tar.gz
    ea7de4299689e12b6dddd392f9896f08fb0777ac7168897a244a6d6085043fea)
set(aimstep_source_tomlplusplus tomlplusplus::tomlplusplus include
    https://github.com/marzer/tomlplusplus/archive/v3.3.0.tar.gz
    fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
set(aimstep_source_utf8cpp aimstep::utf8cpp source
    https://github.com/nemtrif/utfcpp/archive/v3.2.3.tar.gz
    3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250)
set(aimstep_source_CLI11 CLI11::CLI11 include
    https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz
    26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
set(aimstep_source_Catch2 Catch2::Catch2 single_include
    https://github.com/catchorg/Catch2/archive/v2.13.10.tar.gz
    d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
set(aimstep_source_nlohmann_json nlohmann_json::nlohmann_json include
    https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
    d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
set(aimstep_source_tinyobjloader aimstep::tinyobjloader .
    https://github.com/tinyobjloader/tinyobjloader/archive/refs/tags/v1.0.7.tar.gz
    b9d08b675ba54b9cb00ffc99eaba7616d0f7e6f6b8947a7e118474e97d942129)
set(aimstep_source_TinyGLTF aimstep::tinygltf .
    https://github.com/syoyo/tinygltf/archive/refs/tags/v2.7.0.tar.gz
    a1bbc0b831719e3a809a1bb01ce299a60e80b4e15221f58e822303ba22a69d45)

# For a header that holds its own implementation: compiles that once, for all who link `target`.
# Further arguments are definitions that the header must always see.
function(aimstep_compile_header target folder header macro)
  cmake_path(GET header STEM stem)
  set(source ${PROJECT_BINARY_DIR}/${stem}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#define ${macro}\n#include <${header}>\n")
  add_library(aimstep_${stem} STATIC EXCLUDE_FROM_ALL ${source})
  target_include_directories(aimstep_${stem} SYSTEM PUBLIC ${folder})
  target_compile_definitions(aimstep_${stem} PUBLIC ${ARGN})
  target_link_libraries(${target} INTERFACE aimstep_${stem})
endfunction()

# aimstep_require(package...): each package's usual target, from the system or else downloaded.
function(aimstep_require)
  foreach(package IN LISTS ARGN)
    set(source ${aimstep_source_${package}})
    list(POP_FRONT source target include_dir url hash)
    if(package STREQUAL "utf8cpp")
      aimstep_find_utf8cpp(GLOBAL)
    elseif(package MATCHES "^(tinyobjloader|TinyGLTF)$")
      aimstep_find_level_readers(GLOBAL)
    elseif(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET)
    endif()
    if(NOT TARGET ${target})
      message(STATUS "aimstep: ${package} is not installed; downloading ${url}")
      FetchContent_Declare(${package} URL ${url} URL_HASH SHA256=${hash}
                           SOURCE_SUBDIR headers-only)
      FetchContent_MakeAvailable(${package})
      FetchContent_GetProperties(${package} SOURCE_DIR folder)
      add_library(${target} INTERFACE IMPORTED GLOBAL)
      target_include_directories(${target} INTERFACE ${folder}/${include_dir})
      if(package STREQUAL "fmt")
        target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY)
        if(MSVC)
          target_compile_options(${target} INTERFACE /utf-8) # fmt refuses any other encoding
        endif()
      elseif(package STREQUAL "tinyobjloader")
        aimstep_compile_header(${target} ${folder} tiny_obj_loader.h TINYOBJLOADER_IMPLEMENTATION)
      elseif(package STREQUAL "TinyGLTF")
        aimstep_compile_header(${target} ${folder} tiny_gltf.h TINYGLTF_IMPLEMENTATION
                               TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
      endif()
    endif()
  endforeach()
endfunction()
