find_path(AIMSTEP_MPFR_INCLUDE_DIR mpfr.h)
find_library(AIMSTEP_MPFR_LIBRARY mpfr)
find_library(AIMSTEP_GMP_LIBRARY gmp)
if(NOT AIMSTEP_MPFR_INCLUDE_DIR OR NOT AIMSTEP_MPFR_LIBRARY OR NOT AIMSTEP_GMP_LIBRARY)
  aimstep_skip(rounding "MPFR (libmpfr-dev)")
  return()
endif()

add_executable(aimstep_rounding rounding_main.cpp)
target_include_directories(aimstep_rounding SYSTEM PRIVATE ${AIMSTEP_MPFR_INCLUDE_DIR})
target_link_libraries(aimstep_rounding PRIVATE aimstep::aimstep aimstep_warnings aimstep_sanitizers
                                               ${AIMSTEP_MPFR_LIBRARY} ${AIMSTEP_GMP_LIBRARY})
add_test(NAME rounding COMMAND aimstep_rounding)
