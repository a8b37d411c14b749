if(NOT TARGET aimstep_c)
  aimstep_skip(c_api "AIMSTEP_BUILD_EXAMPLES, for the shared library")
  return()
endif()

add_executable(aimstep_c_api_tests arguments_test.cpp callbacks_test.cpp config_test.cpp tick_test.cpp)
aimstep_unity(aimstep_c_api_tests 1)
target_link_libraries(aimstep_c_api_tests PRIVATE aimstep_test_main aimstep_c)
aimstep_discover_tests(aimstep_c_api_tests)

# The other header tests do not see the implementation, which is behind a macro.
if(NOT MSVC)
  add_test(NAME c_api/in-an-engine
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 ${aimstep_warning_flags} -Werror -fsyntax-only
                   -fno-exceptions -fno-rtti -DAIMSTEP_AUDIT -I${PROJECT_SOURCE_DIR}/include
                   -include ${PROJECT_SOURCE_DIR}/tests/headers/engine_macros.hpp
                   ${PROJECT_SOURCE_DIR}/examples/c/implementation.cpp)
endif()
