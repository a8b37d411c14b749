# A folder for each released simulation version, with files that it wrote. README.md has the rules.
add_library(aimstep_released_names OBJECT names.cpp) # it must be the first to include a header
target_link_libraries(aimstep_released_names PRIVATE aimstep_test_main)
add_executable(aimstep_released_snapshots snapshots_test.cpp)
aimstep_use_compiled(aimstep_released_snapshots)
target_link_libraries(aimstep_released_snapshots PRIVATE aimstep_released_names aimstep_test_main)
aimstep_discover_tests(aimstep_released_snapshots)

function(check_with version part target)
  if(TARGET ${target})
    aimstep_script_test(released/${version}/${part} check.sh ${version} ${part} $<TARGET_FILE:${target}>)
  else()
    aimstep_skip(released/${version}/${part} "the target ${target}")
  endif()
endfunction()

foreach(version 1)
  if(TARGET aimstep_c_example)
    enable_language(C)
    add_executable(aimstep_released_${version}_c ${version}/c/program.c)
    target_link_libraries(aimstep_released_${version}_c PRIVATE aimstep_c aimstep_warnings)
  endif()
  aimstep_script_test(released/${version}/unchanged check.sh ${version} unchanged)
  check_with(${version} golden aimstep_golden)
  aimstep_tool_test(released/${version}/runs sh ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${version} runs
                    $<TARGET_FILE:aimstep_tool>)
  check_with(${version} c aimstep_released_${version}_c)
endforeach()
