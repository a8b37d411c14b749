add_executable(aimstep_duel duel.cpp)
target_link_libraries(aimstep_duel PRIVATE aimstep::fmt aimstep_warnings aimstep_sanitizers)
aimstep_use_compiled(aimstep_duel)

# Two rounds of 90 kill a soldier of 125, wherever they land but the head.
add_test(NAME duel COMMAND aimstep_duel)
set_tests_properties(duel PROPERTIES PASS_REGULAR_EXPRESSION "^tick 60: [^\n]*\ntick 6.: [^\n]*, 0 left\n$")
