# What the project's own programs share is compiled once, in compiled/. A header there, which goes
# ahead of their source files, says so.

set(aimstep_compiled_for $<$<BOOL:${AIMSTEP_BUILD_TESTS}>:AIMSTEP_COMPILED_FOR_TESTS>)

function(aimstep_add_compiled name source)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled/${source})
  target_compile_definitions(${name} PRIVATE ${aimstep_compiled_for})
  target_link_libraries(${name} PRIVATE aimstep::aimstep aimstep_warnings ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

aimstep_add_compiled(aimstep_tick tick_in_float.cpp aimstep_sanitizers)
aimstep_add_compiled(aimstep_bare_tick tick_in_float.cpp)
aimstep_add_compiled(aimstep_rest rest.cpp aimstep_sanitizers)
if(NOT MSVC)
  # Even in a debug build, since the tests spend most of their time there.
  set(level $<IF:$<BOOL:${AIMSTEP_BUILD_PYTHON}>,-O2,-O1>)
  target_compile_options(aimstep_tick PRIVATE ${level})
  target_compile_options(aimstep_bare_tick PRIVATE -O2)
  target_compile_options(aimstep_rest PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

# aimstep_use_compiled(target [UNSANITIZED])
function(aimstep_use_compiled target)
  if(AIMSTEP_SANITIZE AND ARGN STREQUAL "UNSANITIZED")
    set(header tick.hpp)
    set(objects $<TARGET_OBJECTS:aimstep_bare_tick>)
  else()
    set(header rest.hpp)
    set(objects $<TARGET_OBJECTS:aimstep_tick> $<TARGET_OBJECTS:aimstep_rest>)
    target_link_libraries(${target} PRIVATE aimstep_sanitizers)
  endif()
  set(flag $<IF:$<CXX_COMPILER_ID:MSVC>,/FI,--include=>)
  target_compile_options(${target} PRIVATE ${flag}${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled/${header})
  target_compile_definitions(${target} PRIVATE ${aimstep_compiled_for})
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL STATIC_LIBRARY)
    # They come first in the link, which therefore keeps their copies of inline functions.
    target_sources(${target} PRIVATE ${objects})
  endif()
endfunction()
