# Generated C as a product: its arithmetic, names, warnings, symbols and sizes.
include(../scripts.cmake)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(emit_scores scores.c)
target_link_libraries(emit_scores PRIVATE aic_compiler ${CMOCKA_LIBRARY})
add_test(NAME emit.scores COMMAND emit_scores)

add_executable(emit_expressions expressions.c invent.c)
target_link_libraries(emit_expressions PRIVATE test_toolchain)
target_compile_definitions(emit_expressions PRIVATE
  "INVENTED_AGENT=\"${CMAKE_CURRENT_SOURCE_DIR}/invented/invented.ai\"")
add_test(NAME emit.expressions COMMAND emit_expressions)

aic_script_test(emit.names no_sanitizer names $<TARGET_FILE:random_agent> 1 4)
aic_script_test(emit.sixteen_bits targets sixteen_bits $<TARGET_FILE:emit_expressions>)
aic_script_test(emit.guessed_memory targets guessed_memory)
aic_script_test(emit.large no_sanitizer large)
aic_script_test(emit.outputs "" outputs)
aic_script_test(emit.warnings.gcc no_sanitizer warnings gcc)
aic_script_test(emit.warnings.clang no_sanitizer warnings clang)
aic_script_test(emit.warnings.avr targets warnings avr-gcc -mmcu=atmega2560)
aic_script_test(emit.warnings.cortex-m0 targets warnings arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb)
aic_script_test(emit.every_name.clang no_sanitizer every_name clang)
aic_script_test(emit.every_name.avr targets every_name avr-gcc -mmcu=atmega2560)
