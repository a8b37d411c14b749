aimstep_long_folder()

find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
  aimstep_skip(examples/bullet "Bullet")
  return()
endif()

add_executable(aimstep_bullet_example bullet_example.cpp)
target_include_directories(aimstep_bullet_example SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(aimstep_bullet_example PRIVATE aimstep::fmt ${BULLET_LIBRARIES}
                                                     aimstep_warnings aimstep_sanitizers)
aimstep_use_compiled(aimstep_bullet_example)
add_test(NAME examples/bullet COMMAND aimstep_bullet_example)

if(NOT TARGET aimstep_tool)
  aimstep_skip(examples/bullet/replay "the tool")
  return()
endif()
add_test(NAME examples/bullet/replay
         COMMAND ${CMAKE_COMMAND} -Dexample=$<TARGET_FILE:aimstep_bullet_example>
                 -Dtool=$<TARGET_FILE:aimstep_tool> -P ${CMAKE_CURRENT_SOURCE_DIR}/replay.cmake)
