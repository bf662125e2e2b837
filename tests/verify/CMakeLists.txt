find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(verify_planted planted.c)
target_link_libraries(verify_planted PRIVATE agent_generator ${CMOCKA_LIBRARY})
add_test(NAME verify.planted COMMAND verify_planted)
