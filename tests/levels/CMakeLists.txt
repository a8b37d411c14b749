aimstep_long_folder()

# These try millions of triangles and ticks, so they are optimised in every configuration.
set(optimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)

add_executable(aimstep_level_tests tree_test.cpp)
target_compile_options(aimstep_level_tests PRIVATE ${optimised})
target_link_libraries(aimstep_level_tests PRIVATE aimstep_test_main aimstep::io)
aimstep_discover_tests(aimstep_level_tests)

foreach(soak IN ITEMS soak posed_soak)
  add_executable(aimstep_${soak} ${soak}_main.cpp)
  target_compile_options(aimstep_${soak} PRIVATE ${optimised})
  target_include_directories(aimstep_${soak} PRIVATE ..)
  target_link_libraries(aimstep_${soak} PRIVATE aimstep::io aimstep_warnings)
  aimstep_use_compiled(aimstep_${soak} UNSANITIZED)

  add_test(NAME ${soak}/generated COMMAND aimstep_${soak} 60000 1)
  foreach(level IN ITEMS nav_test.obj dungeon.obj undulating.obj arena.glb)
    if(AIMSTEP_DATA)
      add_test(NAME ${soak}/${level} COMMAND aimstep_${soak} 60000 1 ${AIMSTEP_DATA}/levels/${level})
    else()
      add_test(NAME ${soak}/${level} COMMAND ${CMAKE_COMMAND} -E echo "skipped: needs -DAIMSTEP_DATA=FOLDER")
      set_tests_properties(${soak}/${level} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
    endif()
  endforeach()
endforeach()
