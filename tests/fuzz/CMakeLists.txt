# `run` builds the fuzzer. The ordinary tests replay the corpus through the same targets.
set(drone "${PROJECT_SOURCE_DIR}/tests/trace/drone/drone")
add_library(fuzz_targets OBJECT targets.c recording.c)
target_compile_definitions(fuzz_targets PRIVATE "TRACED_AGENT=\"${drone}.ai\"")
target_link_libraries(fuzz_targets PUBLIC aic_compiler)
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=source_read,--wrap=policy_solve)

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
file(GLOB_RECURSE corpus CONFIGURE_DEPENDS corpus/* ../../samples/*.ai ../*.puml ../*.mmd ../*.scxml ../*.xml)
add_test(NAME fuzz.replay COMMAND fuzz_replay ${corpus} "${drone}.trace")

add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.c mutator.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
