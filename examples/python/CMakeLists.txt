find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  aimstep_skip(examples/python "Python 3.9")
  return()
endif()

include(../c/main_job_test.cmake)
aimstep_main_job_test(examples/python ${Python3_EXECUTABLE} -B
                      ${CMAKE_CURRENT_SOURCE_DIR}/main_job.py $<TARGET_FILE:aimstep_c>)
