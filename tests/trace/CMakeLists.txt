# Recordings: made on devices, damaged, and kept from earlier versions.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(trace_recordings recordings.c)
target_link_libraries(trace_recordings PRIVATE aic_compiler ${CMOCKA_LIBRARY})
add_test(NAME trace.recordings COMMAND trace_recordings
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

aic_script_test(trace.command "" command)
aic_script_test(trace.costs_nothing no_sanitizer costs_nothing)
aic_script_test(trace.device "" device host)
foreach(board cortex-m0 rv32 atmega328p)
  aic_script_test(trace.device.${board} targets device ${board})
endforeach()
