cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

add_executable(game game.cpp)
find_package(aimstep 0.1 REQUIRED COMPONENTS levels)
target_link_libraries(game PRIVATE aimstep::levels)
