if(NOT TARGET aimstep_c)
  aimstep_skip(c_api "AIMSTEP_BUILD_EXAMPLES, for the shared library")
  return()
endif()

add_executable(aimstep_c_api_tests arguments_test.cpp callbacks_test.cpp config_test.cpp level_test.cpp
                                   match_test.cpp net_test.cpp recording_test.cpp tick_test.cpp weapons_test.cpp)
aimstep_unity(aimstep_c_api_tests 1)
target_link_libraries(aimstep_c_api_tests PRIVATE aimstep_test_main aimstep_c)
aimstep_discover_tests(aimstep_c_api_tests)

# This one joins the main test program, which has compiled C++'s match already.
function(aimstep_compare_c_with_cpp)
  if(TARGET aimstep_tests)
    target_sources(aimstep_tests PRIVATE c_api/against_cpp_test.cpp)
    target_link_libraries(aimstep_tests PRIVATE aimstep_c)
  else()
    aimstep_skip(c_api/against-cpp "the folder match among AIMSTEP_TEST_FOLDERS")
  endif()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}/tests CALL aimstep_compare_c_with_cpp)

add_executable(aimstep_c_record_walk record_walk.cpp)
target_link_libraries(aimstep_c_record_walk PRIVATE aimstep_c aimstep_warnings)
aimstep_tool_test(c_api/walk-replayed sh ${PROJECT_SOURCE_DIR}/examples/c/replay_in_tool.sh
                  $<TARGET_FILE:aimstep_c_record_walk> $<TARGET_FILE:aimstep_tool>)

# The other header tests do not see the implementation, which is behind a macro.
if(AIMSTEP_LONG_TESTS AND NOT MSVC)
  add_test(NAME c_api/in-an-engine
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 ${aimstep_warning_flags} -Werror -fsyntax-only
                   -fno-exceptions -fno-rtti -DAIMSTEP_AUDIT -DAIMSTEP_MATCH_PLAYERS=2
                   -I${PROJECT_SOURCE_DIR}/include
                   -include ${PROJECT_SOURCE_DIR}/tests/headers/engine_macros.hpp
                   ${PROJECT_SOURCE_DIR}/examples/c/implementation.cpp)
  set_tests_properties(c_api/in-an-engine PROPERTIES LABELS long)
endif()
