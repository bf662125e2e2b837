# One test for each folder of cases. The top of runner.c says how to write a case.

# For any test that runs generated C. It compiles that with this build's flags, such as sanitizers.
add_library(test_toolchain STATIC driver.c driver_run.c toolchain.c)
target_link_libraries(test_toolchain PUBLIC aic_compiler)
target_include_directories(test_toolchain PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_toolchain PRIVATE
  "TEST_CC=\"${CMAKE_C_COMPILER}\"" "TEST_C_FLAGS=\"${CMAKE_C_FLAGS}\"")

add_executable(language_runner runner.c expectations.c script.c stimuli.c)
target_link_libraries(language_runner PRIVATE test_toolchain)

file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.ai)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB cases "${area}/*.ai")
  add_test(NAME language.${area} COMMAND language_runner ${cases})
  set_tests_properties(language.${area} PROPERTIES TIMEOUT 300)
endforeach()
