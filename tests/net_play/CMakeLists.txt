aimstep_long_folder()

# These play hours of a client's time, so they are optimised in every configuration, and have no
# sanitizers. tests/net has those.
set(plays crowd_test.cpp duel_test.cpp rider_test.cpp weapons_test.cpp)
add_executable(aimstep_net_play ${plays} ../support/allocations.cpp ../support/main.cpp)
set_source_files_properties(${plays} PROPERTIES UNITY_GROUP play)
aimstep_unity(aimstep_net_play GROUPS)
aimstep_use_compiled(aimstep_net_play UNSANITIZED)
target_include_directories(aimstep_net_play PRIVATE ..)
target_compile_options(aimstep_net_play PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_link_libraries(aimstep_net_play PRIVATE aimstep::aimstep Catch2::Catch2 aimstep_warnings)
aimstep_discover_tests(aimstep_net_play)
