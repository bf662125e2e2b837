find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(draws_test draws.c)
aic_target_agents(draws_test draws.ai)
target_link_libraries(draws_test PRIVATE ${CMOCKA_LIBRARY})
add_test(NAME deciding.draws COMMAND draws_test)
