# Run by ctest: adds each test case of the Catch2 `program`. Catch2's own script splits a name at
# a semicolon, and is absent when only its header was downloaded.
cmake_policy(VERSION 3.21)

execute_process(COMMAND ${program} --help OUTPUT_VARIABLE help)
if(help MATCHES "--list-test-names-only") # Catch2 2
  set(list_names --list-test-names-only)
  set(fail_if_unmatched --warn NoTests)
else()
  set(list_names --list-tests --verbosity quiet)
  set(fail_if_unmatched)
endif()
execute_process(COMMAND ${program} ${list_names} OUTPUT_VARIABLE names ERROR_VARIABLE errors)
if(NOT names OR errors)
  add_test("${program} lists its tests" "${program}") # fails, and says why
  return()
endif()

# A sanitized program takes longer to start than most cases take to run.
set(per_test "$ENV{AIMSTEP_CASES_PER_TEST}")
if(NOT per_test)
  set(per_test 1)
endif()

set(count 0)
while(names MATCHES "^([^\r\n]+)[\r\n]+(.*)$")
  set(name "${CMAKE_MATCH_1}")
  set(names "${CMAKE_MATCH_2}")
  string(REGEX REPLACE "([][\\,\"~-])" "\\\\\\1" pattern "${name}")
  if(count EQUAL 0)
    set(title "${name}")
    set(patterns "${pattern}")
  else()
    string(APPEND patterns ",${pattern}")
  endif()
  math(EXPR count "${count} + 1")
  if(count LESS per_test AND NOT names STREQUAL "")
    continue()
  elseif(count GREATER 1)
    set(title "${count} cases from: ${title}")
  endif()
  add_test("${title}" "${program}" "${patterns}" ${fail_if_unmatched})
  set_tests_properties("${title}" PROPERTIES
    ENVIRONMENT "AIMSTEP_DATA=${data}"
    SKIP_REGULAR_EXPRESSION "skipped: .*(All tests passed|assertions: - none -)")
  set(count 0)
endwhile()
