# aic as other projects get it.
add_test(NAME cmake.names COMMAND "${CMAKE_COMMAND}" "-Daic=$<TARGET_FILE:aic>"
  "-Dfolder=${CMAKE_CURRENT_BINARY_DIR}/names" -P "${CMAKE_CURRENT_SOURCE_DIR}/names.cmake")

aic_script_test(cmake.packages no_sanitizer packages "${PROJECT_BINARY_DIR}")
aic_script_test(cmake.installed no_sanitizer route "${PROJECT_BINARY_DIR}"
                installed:make:host installed:ninja:host)

# These build aic again, which is too slow for the quick run. They share one compiler cache.
aic_script_test(cmake.sources targets route "${PROJECT_BINARY_DIR}"
                subdirectory:make:host subdirectory:ninja:cortex-m0
                fetched:make:cortex-m0:found installed:ninja:cortex-m0)
if(AIC_TEST_TARGETS)
  set_tests_properties(cmake.sources PROPERTIES COST 100)
endif()
