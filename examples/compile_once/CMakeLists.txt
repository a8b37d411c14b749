aimstep_long_folder()

add_executable(aimstep_compile_once main.cpp match.cpp solo.cpp steps.cpp)
target_link_libraries(aimstep_compile_once PRIVATE aimstep::aimstep aimstep_warnings)

add_test(NAME examples/compile-once COMMAND aimstep_compile_once)
set_tests_properties(examples/compile-once PROPERTIES
                     PASS_REGULAR_EXPRESSION "^6 shots alone, and 6 in a match")

# The callers' objects must hold none of a tick.
if(CMAKE_NM)
  aimstep_script_test(examples/compile-once/callers no_tick_in.sh ${CMAKE_NM}
                      "$<TARGET_OBJECTS:aimstep_compile_once>")
endif()
