# These play hours of a client's time, so they are optimised in every configuration.
add_executable(aimstep_net_play crowd_test.cpp duel_test.cpp ../support/allocations.cpp)
set_source_files_properties(crowd_test.cpp duel_test.cpp PROPERTIES UNITY_GROUP play)
aimstep_unity(aimstep_net_play GROUPS)
target_compile_options(aimstep_net_play PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_link_libraries(aimstep_net_play PRIVATE aimstep_test_main)
aimstep_discover_tests(aimstep_net_play)
