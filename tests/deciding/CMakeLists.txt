find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(draws_test draws.c)
aic_target_agents(draws_test draws.ai)
target_link_libraries(draws_test PRIVATE ${CMOCKA_LIBRARY})
add_test(NAME deciding.draws COMMAND draws_test)

foreach(kind htn motives)
  add_executable(random_${kind} random_${kind}.c)
  aic_script_test(deciding.${kind} "" against_oracle $<TARGET_FILE:random_${kind}> 200)
endforeach()
