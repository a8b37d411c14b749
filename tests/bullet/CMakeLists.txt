aimstep_long_folder()

find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
  aimstep_skip(bullet/adapter "Bullet")
  return()
endif()

add_executable(aimstep_bullet_tests bullet_scene_test.cpp bullet_label_test.cpp
                                    bullet_mesh_test.cpp bullet_level_test.cpp)
aimstep_unity(aimstep_bullet_tests 1)
aimstep_use_compiled(aimstep_bullet_tests)
target_include_directories(aimstep_bullet_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(aimstep_bullet_tests PRIVATE aimstep_test_main ${BULLET_LIBRARIES})
aimstep_discover_tests(aimstep_bullet_tests)
