option(AIMSTEP_FUZZ "Build aimstep_fuzz; needs clang's libFuzzer" OFF)
if(NOT AIMSTEP_FUZZ)
  return()
endif()

# Not aimstep_tool_parts: the rest of it would take longer to instrument than the runs take.
set(readers ${PROJECT_SOURCE_DIR}/examples/cli/traces/trace_comparer.cpp)
set_source_files_properties(${readers} text_readers.cpp PROPERTIES UNITY_GROUP text)

add_executable(aimstep_fuzz fuzz_main.cpp binary_readers.cpp level_reader.cpp packet_readers.cpp
                            text_readers.cpp ${readers})
set_target_properties(aimstep_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(aimstep_fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(aimstep_fuzz PRIVATE AIMSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# A seed must give the same run each time, so coverage leaves out what depends on addresses: traced
# comparisons, the stack's depth and, with RTTI, the cache of UBSan's type check.
target_compile_options(aimstep_fuzz PRIVATE -fsanitize=fuzzer-no-link -UNDEBUG -fno-rtti
                                            -fno-sanitize-coverage=trace-cmp,stack-depth)
target_link_options(aimstep_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(aimstep_fuzz PRIVATE aimstep::io aimstep_warnings aimstep_sanitizers)

function(aimstep_fuzz_test reader runs)
  add_test(NAME fuzz_${reader} COMMAND aimstep_fuzz -seed=1 -runs=${runs} -timeout=120)
  set_tests_properties(fuzz_${reader} PROPERTIES LABELS fuzz
                                                 ENVIRONMENT AIMSTEP_FUZZ_READER=${reader})
endfunction()

aimstep_fuzz_test(table 4000)
aimstep_fuzz_test(weapons 700)
aimstep_fuzz_test(combat 300)
aimstep_fuzz_test(things 500)
aimstep_fuzz_test(skeleton 2000)
aimstep_fuzz_test(config 1000)
aimstep_fuzz_test(trace 1500)
aimstep_fuzz_test(snapshot 1500)
aimstep_fuzz_test(recording 2500)
aimstep_fuzz_test(level 30000)
aimstep_fuzz_test(to_server 5000)
aimstep_fuzz_test(to_client 5000)
