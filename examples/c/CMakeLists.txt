# One shared library, which the C# and Python examples and the tests load too. It has no
# sanitizers, since Mono and Python could not load it then.
add_library(aimstep_c SHARED implementation.cpp)
target_link_libraries(aimstep_c PUBLIC aimstep::aimstep PRIVATE aimstep_warnings)
aimstep_use_compiled(aimstep_c UNSANITIZED)
set_target_properties(aimstep_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                           LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

include(CheckLanguage)
check_language(C)
if(NOT CMAKE_C_COMPILER)
  aimstep_skip(examples/c "a C compiler")
  return()
endif()
enable_language(C)

function(aimstep_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wpedantic>)
  target_link_libraries(${name} PRIVATE aimstep_c aimstep_warnings)
endfunction()

aimstep_c_program(aimstep_c_example main_job.c)
aimstep_c_program(aimstep_c_duel duel.c)

include(main_job_test.cmake)
aimstep_main_job_test(examples/c $<TARGET_FILE:aimstep_c_example>)
add_test(NAME examples/c/duel COMMAND aimstep_c_duel)
aimstep_tool_test(examples/c/duel-replayed sh ${CMAKE_CURRENT_SOURCE_DIR}/replay_in_tool.sh
                  $<TARGET_FILE:aimstep_c_duel> $<TARGET_FILE:aimstep_tool>)
