include("${CMAKE_CURRENT_LIST_DIR}/aimstep-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/aimstep-bridges.cmake")
aimstep_add_bridges()

foreach(aimstep_component IN LISTS aimstep_FIND_COMPONENTS)
  if(TARGET aimstep::${aimstep_component})
    set(aimstep_${aimstep_component}_FOUND TRUE)
  elseif(aimstep_FIND_REQUIRED_${aimstep_component})
    set(aimstep_FOUND FALSE)
    string(CONCAT aimstep_NOT_FOUND_MESSAGE "The component '${aimstep_component}' is missing: "
           "'eigen' needs the package Eigen3, 'fmt' the package fmt, "
           "'io' the packages fmt and tomlplusplus and the headers of utfcpp, "
           "and 'levels' those of 'io' and the packages tinyobjloader and TinyGLTF.")
  endif()
endforeach()
