# aic_script_test(NAME LABEL SCRIPT [ARGUMENT...]) adds a test that runs a script built on
# common.sh, with this build's aic, C compiler and flags. LABEL is "", no_sanitizer or targets.
function(aic_script_test name label script)
  if(label STREQUAL "targets" AND NOT AIC_TEST_TARGETS)
    return()
  endif()
  get_filename_component(script "${script}" ABSOLUTE)
  add_test(NAME "${name}" COMMAND "${script}" ${ARGN})
  set_tests_properties("${name}" PROPERTIES LABELS "${label}"
    ENVIRONMENT "AIC=$<TARGET_FILE:aic>;CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endfunction()

set(aic_boards cortex-m0 cortex-m3 rv32 atmega328p)
