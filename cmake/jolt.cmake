# Defines aimstep_jolt, for the project's own programs, if there is a Jolt that this machine can run.
# It brings Jolt's instruction set (AVX2 with conda-forge's build) to whatever links it.
function(aimstep_find_jolt)
  if(NOT CMAKE_CROSSCOMPILING)
    set(own_copy PATHS ${PROJECT_SOURCE_DIR}/build/jolt)
  endif()
  find_package(Jolt CONFIG QUIET ${own_copy})
  if(NOT TARGET Jolt::Jolt)
    return()
  endif()

  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  if("JPH_USE_AVX2" IN_LIST definitions AND EXISTS /proc/cpuinfo AND NOT CMAKE_CROSSCOMPILING)
    file(STRINGS /proc/cpuinfo has_avx2 REGEX " avx2" LIMIT_COUNT 1)
    if(NOT has_avx2)
      message(STATUS "aimstep: the Jolt in ${Jolt_DIR} needs a processor with AVX2")
      return()
    endif()
  endif()

  # Jolt's definitions change its classes' layout, and its package chooses them by our build type.
  # They must be those of the type that it was built as.
  get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
  list(LENGTH built_as count)
  if(built_as AND count EQUAL 1)
    string(REGEX MATCHALL "\\$<CONFIG:[^>]*>" conditions "${definitions}")
    foreach(condition IN LISTS conditions)
      string(TOUPPER ${condition} types)
      set(holds 0)
      if(types MATCHES "[:,]${built_as}[,>]")
        set(holds 1)
      endif()
      string(REPLACE ${condition} ${holds} definitions "${definitions}")
    endforeach()
    string(REPLACE NDEBUG JPH_NO_DEBUG definitions "${definitions}") # our own assertions stay
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  endif()

  add_library(aimstep_jolt INTERFACE)
  target_link_libraries(aimstep_jolt INTERFACE Jolt::Jolt)
  target_include_directories(aimstep_jolt INTERFACE ${PROJECT_SOURCE_DIR}/tests)
  if(AIMSTEP_SANITIZE)
    target_compile_options(aimstep_jolt INTERFACE -fno-sanitize=vptr) # Jolt is built without RTTI
  endif()
endfunction()

aimstep_find_jolt()
