# Defines aimstep::eigen and aimstep::fmt, each only if its library is at hand. The host's own
# Eigen3::Eigen or fmt::fmt target comes first; nothing is downloaded. Takes an optional GLOBAL.
function(aimstep_add_bridges)
  set(bridges eigen fmt)
  set(packages Eigen3 fmt)
  set(targets Eigen3::Eigen fmt::fmt)
  foreach(bridge package target IN ZIP_LISTS bridges packages targets)
    if(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET) # no version: asking for Eigen 3.4 rejects 5
    endif()
    if(TARGET ${target} AND NOT TARGET aimstep::${bridge})
      add_library(aimstep::${bridge} INTERFACE IMPORTED ${ARGN})
      target_link_libraries(aimstep::${bridge} INTERFACE aimstep::aimstep ${target})
    endif()
  endforeach()
endfunction()
