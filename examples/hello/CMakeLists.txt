add_executable(aimstep_hello hello.cpp)
target_link_libraries(aimstep_hello PRIVATE aimstep::eigen aimstep::fmt aimstep_warnings aimstep_sanitizers)
aimstep_use_compiled(aimstep_hello)

# 640 rounds a minute for half a second are six shots.
add_test(NAME hello COMMAND aimstep_hello)
string(REPEAT "hit at [^\n]* 24.500, [^\n]*\n" 6 six_hits)
set_tests_properties(hello PROPERTIES PASS_REGULAR_EXPRESSION "^${six_hits}state hash [0-9a-f]+")
