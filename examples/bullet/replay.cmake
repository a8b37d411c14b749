# Records a run in Bullet, and replays it with the tool, which does not link Bullet. The tool
# compares the hash of every tick; here the number of ticks and the last hash are compared too.
execute_process(COMMAND ${example} bullet.recording OUTPUT_VARIABLE recorded
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${tool} replay bullet.recording OUTPUT_VARIABLE replayed
                ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)

if(NOT recorded MATCHES "recorded ([0-9]+) ticks.*final hash ([0-9a-f]+)")
  message(FATAL_ERROR "the example gave no hash:\n${recorded}")
endif()
if(NOT replayed MATCHES "replayed ${CMAKE_MATCH_1} ticks.*final hash ${CMAKE_MATCH_2}")
  message(FATAL_ERROR "the replay ends elsewhere than the run:\n${recorded}")
endif()
