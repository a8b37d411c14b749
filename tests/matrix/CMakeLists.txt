# The golden program as this build compiles it, and then on every leg of legs.txt.
add_executable(aimstep_golden ../golden/golden_main.cpp)
target_include_directories(aimstep_golden PRIVATE ..)
target_link_libraries(aimstep_golden PRIVATE aimstep::aimstep aimstep_warnings aimstep_sanitizers)
add_test(NAME golden COMMAND aimstep_golden ${PROJECT_SOURCE_DIR}/tests/golden)
add_custom_target(golden
  COMMAND aimstep_golden tests/golden --write include/aimstep/replay/detail/probe_hashes.hpp
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Writing the golden values")
aimstep_script_test(golden/regenerate regenerate.sh $<TARGET_FILE:aimstep_golden>)

file(STRINGS legs.txt legs REGEX "^[a-z]")
list(TRANSFORM legs REPLACE " .*" "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS legs.txt)
foreach(leg IN LISTS legs)
  aimstep_script_test(matrix/${leg} leg.sh ${leg})
endforeach()
aimstep_script_test(matrix/newest-libraries newest.sh)

get_directory_property(tests TESTS)
list(REMOVE_ITEM tests golden golden/regenerate)
set_tests_properties(${tests} PROPERTIES LABELS matrix)
