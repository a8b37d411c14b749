# aimstep_main_job_test(test command...): the command must accept the golden hash as its last
# argument, and refuse another.
function(aimstep_main_job_test test)
  set(golden_file ${PROJECT_SOURCE_DIR}/tests/golden/main_job.hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${golden_file})
  file(STRINGS ${golden_file} golden REGEX "^0x")
  add_test(NAME ${test} COMMAND ${ARGN} ${golden})
  add_test(NAME ${test}/wrong-hash COMMAND ${ARGN} 0x1)
  set_tests_properties(${test}/wrong-hash PROPERTIES PASS_REGULAR_EXPRESSION "not the expected hash")
endfunction()
