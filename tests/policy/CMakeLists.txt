find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(policy_test policy.c)
target_link_libraries(policy_test PRIVATE aic_compiler ${CMOCKA_LIBRARY})
add_test(NAME policy COMMAND policy_test)
