aimstep_long_folder()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT TARGET aimstep_tool)
  aimstep_skip(port "Python 3.9 and the tool")
  return()
endif()

foreach(group Coverage Hashes Inputs Streams Traces Manual)
  string(TOLOWER ${group} name)
  add_test(NAME port/${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_port.py
                                     $<TARGET_FILE:aimstep_tool> ${group})
endforeach()
