# The compiled part of the Python package. setup.py builds it.
aimstep_require(nlohmann_json)
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The tool's own readers and runners, so that the results are the tool's.
set(cli ${PROJECT_SOURCE_DIR}/examples/cli)
file(GLOB scenarios CONFIGURE_DEPENDS ${cli}/scenario/*.cpp)
list(REMOVE_ITEM scenarios ${cli}/scenario/level_map.cpp) # only a plot needs it
file(GLOB others CONFIGURE_DEPENDS *.cpp ${cli}/formulas/*formula*.cpp)
list(APPEND others ${cli}/formulas/provenance.cpp ${cli}/output/field_json.cpp)
file(GLOB matches CONFIGURE_DEPENDS ${cli}/match/match_*.cpp)
pybind11_add_module(aimstep_python MODULE NO_EXTRAS ${scenarios} ${matches} ${others})
set_target_properties(aimstep_python PROPERTIES OUTPUT_NAME _native)
target_include_directories(aimstep_python PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(aimstep_python PRIVATE aimstep::io nlohmann_json::nlohmann_json aimstep_warnings)
foreach(group scenarios matches others)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
aimstep_unity(aimstep_python GROUPS)
aimstep_use_compiled(aimstep_python)
aimstep_optimise_lightly(aimstep_python)
install(TARGETS aimstep_python LIBRARY DESTINATION . COMPONENT python)
