aimstep_long_folder()

# One program may hold files built for different processors. Unoptimised, they share every inline
# function, and the linker keeps whichever copy comes first: both orders must give the same bits.
if(MSVC OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  return()
endif()

function(aimstep_volley build function)
  add_library(aimstep_volley_${build} OBJECT volley.cpp)
  target_compile_definitions(aimstep_volley_${build} PRIVATE AIMSTEP_VOLLEY=${function})
  target_compile_options(aimstep_volley_${build} PRIVATE ${ARGN})
  target_link_libraries(aimstep_volley_${build} PRIVATE aimstep::aimstep aimstep_warnings)
endfunction()

aimstep_volley(sse2 volley_sse2 -O0 -msse2)
aimstep_volley(avx2 volley_avx2 -O0 -mavx2)
# As two modules of an MSVC game: one precise, and one fast.
aimstep_volley(precise_fallback volley_sse2 -O0 -msse2 -DAIMSTEP_NO_ASM)
aimstep_volley(fast_fallback volley_avx2 -O2 -mavx2 -mfma -ffast-math -DAIMSTEP_NO_ASM)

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
aimstep_mixed_flags_test(precise_fallback fast_fallback)
aimstep_mixed_flags_test(fast_fallback precise_fallback)
aimstep_mixed_flags_test(fast_fallback sse2)

aimstep_script_test(mixed_flags/fallback fallback.sh)
