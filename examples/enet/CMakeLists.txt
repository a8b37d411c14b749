aimstep_long_folder()

find_path(AIMSTEP_ENET_INCLUDE_DIR enet/enet.h)
find_library(AIMSTEP_ENET_LIBRARY enet)
aimstep_find_level_readers(GLOBAL)
if(NOT (AIMSTEP_ENET_INCLUDE_DIR AND AIMSTEP_ENET_LIBRARY
        AND TARGET aimstep::tinyobjloader AND TARGET aimstep::tinygltf))
  aimstep_skip(examples/enet "ENet (libenet-dev), tinyobjloader and tinygltf")
  return()
endif()

add_library(aimstep_enet_game STATIC game.cpp host.cpp)
aimstep_unity(aimstep_enet_game 1)
target_include_directories(aimstep_enet_game SYSTEM PUBLIC ${AIMSTEP_ENET_INCLUDE_DIR})
target_link_libraries(aimstep_enet_game PUBLIC aimstep::levels ${AIMSTEP_ENET_LIBRARY} aimstep_warnings)

foreach(side server bot)
  add_executable(aimstep_enet_${side} ${side}.cpp)
  target_link_libraries(aimstep_enet_${side} PRIVATE aimstep_enet_game)
endforeach()
aimstep_use_compiled(aimstep_enet_server UNSANITIZED)
# The two need not share their flags.
target_compile_options(aimstep_enet_bot PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/fp:fast,-O1;-ffast-math>")

aimstep_script_test(examples/enet play.sh $<TARGET_FILE:aimstep_enet_server> $<TARGET_FILE:aimstep_enet_bot>
                    ${PROJECT_SOURCE_DIR}/examples/scenarios/courtyard.obj)
