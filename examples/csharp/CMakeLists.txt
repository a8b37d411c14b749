find_program(AIMSTEP_MCS mcs)
find_program(AIMSTEP_MONO mono)
if(NOT AIMSTEP_MCS OR NOT AIMSTEP_MONO)
  aimstep_skip(examples/csharp "Mono and its compiler, mcs")
  return()
endif()

# Beside the shared library, where Mono looks for it.
set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/aimstep_csharp_example.exe)
set(sources Aimstep.cs MainJob.cs Room.cs)
add_custom_command(OUTPUT ${program} DEPENDS ${sources} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                   COMMAND ${AIMSTEP_MCS} -warnaserror -out:${program} ${sources}
                   WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(aimstep_csharp_example ALL DEPENDS ${program})
add_dependencies(aimstep_csharp_example aimstep_c)

include(../c/main_job_test.cmake)
aimstep_main_job_test(examples/csharp ${AIMSTEP_MONO} ${program})
