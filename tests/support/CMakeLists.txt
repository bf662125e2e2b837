find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(support_test support.c)
target_link_libraries(support_test PRIVATE aic_compiler ${CMOCKA_LIBRARY})
add_test(NAME support COMMAND support_test)
