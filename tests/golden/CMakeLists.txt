# The golden program as this build compiles it. tests/matrix has the other builds.
add_executable(aimstep_golden golden_main.cpp)
target_include_directories(aimstep_golden PRIVATE ..)
target_link_libraries(aimstep_golden PRIVATE aimstep::aimstep aimstep_warnings aimstep_sanitizers)
aimstep_use_compiled(aimstep_golden)
add_test(NAME golden COMMAND aimstep_golden ${PROJECT_SOURCE_DIR}/tests/golden)
add_custom_target(golden
  COMMAND aimstep_golden tests/golden --write include/aimstep/replay/detail/probe_hashes.hpp
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Writing the golden values")
aimstep_script_test(golden/regenerate regenerate.sh $<TARGET_FILE:aimstep_golden>)
