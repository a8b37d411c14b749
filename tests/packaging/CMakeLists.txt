aimstep_long_folder()

foreach(way copy subdirectory fetch_content pkg_config archive installed_tool mixed_flags io
            levels without_io goldens)
  aimstep_script_test(packaging/${way} consume.sh ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging/${way} PROPERTIES
    LABELS packaging ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()
