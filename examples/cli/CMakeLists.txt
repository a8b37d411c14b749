aimstep_require(CLI11)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(aimstep_tool ${sources})
set_target_properties(aimstep_tool PROPERTIES OUTPUT_NAME aimstep)
target_link_libraries(aimstep_tool PRIVATE aimstep_common CLI11::CLI11 aimstep_warnings)
aimstep_unity(aimstep_tool 2)
aimstep_optimise_lightly(aimstep_tool)
