find_program(AIMSTEP_MCS mcs)
find_program(AIMSTEP_MONO mono)
if(NOT AIMSTEP_MCS OR NOT AIMSTEP_MONO)
  aimstep_skip(examples/csharp "Mono and its compiler, mcs")
  return()
endif()

# Beside the shared library, where Mono looks for it.
function(aimstep_csharp_program name)
  cmake_parse_arguments(arg "" "" "SOURCES;SYMBOLS" ${ARGN})
  list(TRANSFORM arg_SYMBOLS PREPEND -define:)
  set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.exe)
  add_custom_command(OUTPUT ${program} DEPENDS ${arg_SOURCES} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                     COMMAND ${AIMSTEP_MCS} -warnaserror ${arg_SYMBOLS} -out:${program} ${arg_SOURCES}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  add_custom_target(${name} ALL DEPENDS ${program})
  add_dependencies(${name} aimstep_c)
  set(program ${program} PARENT_SCOPE)
endfunction()

aimstep_csharp_program(aimstep_csharp_example SOURCES Aimstep.cs MainJob.cs Room.cs)
include(../c/main_job_test.cmake)
aimstep_main_job_test(examples/csharp ${AIMSTEP_MONO} ${program})

aimstep_csharp_program(aimstep_csharp_duel SOURCES Aimstep.cs AimstepLevel.cs AimstepMatch.cs Duel.cs)
if(TARGET aimstep_c_duel)
  aimstep_script_test(examples/csharp/duel same_duel.sh $<TARGET_FILE:aimstep_c_duel> ${AIMSTEP_MONO} ${program})
else()
  aimstep_skip(examples/csharp/duel "a C compiler")
endif()

# The Unity script against a stand-in for the engine, as the editor and as an iOS player build it.
set(unity SOURCES Aimstep.cs AimstepLevel.cs AimstepMatch.cs Room.cs UnityShooter.cs UnityStandIn.cs
          SYMBOLS AIMSTEP_PREFIXED_NAMES UNITY_5_3_OR_NEWER UNITY_IOS)
aimstep_csharp_program(aimstep_unity_editor ${unity} UNITY_EDITOR)
add_test(NAME examples/csharp/unity-editor COMMAND ${AIMSTEP_MONO} ${program} aimstep_c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # A preloaded library's functions are found as the program's own are.
  aimstep_csharp_program(aimstep_unity_ios ${unity})
  add_test(NAME examples/csharp/unity-ios COMMAND ${AIMSTEP_MONO} ${program} __Internal)
  set_tests_properties(examples/csharp/unity-ios
                       PROPERTIES ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:aimstep_c>)
endif()
