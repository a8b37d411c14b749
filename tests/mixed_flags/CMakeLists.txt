# One program may hold files built for different processors. Unoptimised, they share every inline
# function, and the linker keeps whichever copy comes first: both orders must give the same bits.
if(MSVC OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  return()
endif()

foreach(lanes sse2 avx2)
  add_library(aimstep_volley_${lanes} OBJECT volley.cpp)
  target_compile_definitions(aimstep_volley_${lanes} PRIVATE AIMSTEP_VOLLEY=volley_${lanes})
  target_compile_options(aimstep_volley_${lanes} PRIVATE -O0 -m${lanes})
  target_link_libraries(aimstep_volley_${lanes} PRIVATE aimstep::aimstep aimstep_warnings)
endforeach()

function(aimstep_mixed_flags_test first second)
  set(name aimstep_${first}_before_${second})
  add_executable(${name} main.cpp $<TARGET_OBJECTS:aimstep_volley_${first}>
                         $<TARGET_OBJECTS:aimstep_volley_${second}>)
  target_link_libraries(${name} PRIVATE aimstep_warnings)
  add_test(NAME "batches agree with ${first} linked before ${second}" COMMAND ${name})
  set_tests_properties("batches agree with ${first} linked before ${second}"
                       PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

aimstep_mixed_flags_test(sse2 avx2)
aimstep_mixed_flags_test(avx2 sse2)
