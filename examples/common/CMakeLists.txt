aimstep_require(tomlplusplus)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(aimstep_common STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(aimstep_common PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(aimstep_common
                      PUBLIC aimstep::eigen aimstep::fmt tomlplusplus::tomlplusplus aimstep_sanitizers
                      PRIVATE aimstep_warnings)
aimstep_unity(aimstep_common 2)
aimstep_optimise_lightly(aimstep_common)
