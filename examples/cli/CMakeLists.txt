aimstep_require(CLI11 nlohmann_json)
find_package(Threads REQUIRED)

# The commands are here, and what they are made of is in the folders below, which the tests link too.
file(GLOB parts CONFIGURE_DEPENDS */*.cpp)
add_library(aimstep_tool_parts STATIC ${parts})
target_include_directories(aimstep_tool_parts PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(aimstep_tool_parts PUBLIC aimstep::eigen aimstep::fmt aimstep::io aimstep_sanitizers
                                                nlohmann_json::nlohmann_json
                                         PRIVATE aimstep_warnings)

file(GLOB commands CONFIGURE_DEPENDS *.cpp)
add_executable(aimstep_tool ${commands})
add_executable(aimstep::tool ALIAS aimstep_tool)
set_target_properties(aimstep_tool PROPERTIES OUTPUT_NAME aimstep EXPORT_NAME tool)
target_link_libraries(aimstep_tool PRIVATE aimstep_tool_parts CLI11::CLI11 Threads::Threads aimstep_warnings)

aimstep_unity(aimstep_tool_parts 3)
aimstep_unity(aimstep_tool 1)
foreach(target aimstep_tool_parts aimstep_tool)
  aimstep_optimise_lightly(${target})
  aimstep_use_compiled(${target})
endforeach()
