set(AIMSTEP_TEST_FOLDERS "" CACHE STRING "Folders of tests/ to build; empty for all")

aimstep_require(Catch2 nlohmann_json)
find_package(Threads REQUIRED)

add_library(aimstep_test_main STATIC EXCLUDE_FROM_ALL support/main.cpp)
target_include_directories(aimstep_test_main PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(aimstep_test_main PUBLIC AIMSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(aimstep_test_main
                      PUBLIC aimstep::aimstep Catch2::Catch2 aimstep_warnings aimstep_sanitizers)

# aimstep_discover_tests(target): one ctest test for each test case of a Catch2 program.
function(aimstep_discover_tests target)
  set(list_file ${CMAKE_CURRENT_BINARY_DIR}/${target}-cases.cmake)
  file(GENERATE OUTPUT ${list_file} CONTENT "
    set(program [[$<TARGET_FILE:${target}>]])
    set(data [[${AIMSTEP_DATA}]])
    include([[${PROJECT_SOURCE_DIR}/cmake/discover-tests.cmake]])")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${list_file})
endfunction()

aimstep_list_subdirectories(folders)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
if(AIMSTEP_TEST_FOLDERS)
  list(JOIN AIMSTEP_TEST_FOLDERS | wanted)
  list(FILTER folders INCLUDE REGEX "^(${wanted})$")
  list(FILTER sources INCLUDE REGEX "^(${wanted})/")
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
  list(FILTER sources EXCLUDE REGEX "^${folder}/")
endforeach()

if(sources)
  add_executable(aimstep_tests ${sources})
  aimstep_unity(aimstep_tests 6)
  target_link_libraries(aimstep_tests PRIVATE aimstep_test_main aimstep::eigen aimstep::fmt aimstep::io
                                              nlohmann_json::nlohmann_json Threads::Threads)
  if(TARGET aimstep_tool)
    target_link_libraries(aimstep_tests PRIVATE aimstep_tool_parts)
    target_compile_definitions(aimstep_tests PRIVATE AIMSTEP_TOOL="$<TARGET_FILE:aimstep_tool>")
    add_dependencies(aimstep_tests aimstep_tool)
  endif()
  aimstep_discover_tests(aimstep_tests)
endif()
