cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14) # aimstep::aimstep must raise it

set(settings_before "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}")
if(FOLDER)
  add_subdirectory(${FOLDER} aimstep)
elseif(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(aimstep GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(aimstep)
else()
  find_package(aimstep 0.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_include_directories(game PRIVATE .)
target_link_libraries(game PRIVATE aimstep::aimstep)

# The bridges must appear by themselves wherever their libraries are installed.
find_package(Eigen3 CONFIG QUIET)
find_package(fmt CONFIG QUIET)
if(Eigen3_FOUND AND fmt_FOUND)
  target_sources(game PRIVATE bridges.cpp)
  target_link_libraries(game PRIVATE aimstep::eigen aimstep::fmt)
endif()

# A good guest changes no flags and builds nothing of its own.
function(expect what actual expected)
  if(NOT actual STREQUAL expected)
    message(SEND_ERROR "${what}: expected '${expected}', found '${actual}'")
  endif()
endfunction()

expect(settings "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}" "${settings_before}")
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS LINK_LIBRARIES)
  get_property(value TARGET aimstep::aimstep PROPERTY INTERFACE_${property})
  expect(${property} "${value}" "")
endforeach()
if(aimstep_SOURCE_DIR)
  get_directory_property(targets DIRECTORY ${aimstep_SOURCE_DIR} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${aimstep_SOURCE_DIR} SUBDIRECTORIES)
  expect("targets and folders" "${targets}${folders}" aimstep)
endif()
