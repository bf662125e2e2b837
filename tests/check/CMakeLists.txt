find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_executable(check_limits_test limits.c)
target_link_libraries(check_limits_test PRIVATE aic_compiler ${CMOCKA_LIBRARY})
add_test(NAME check.limits COMMAND check_limits_test)

# Its reference arithmetic is the C compiler's __int128.
if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_executable(check_ranges_test ranges.c)
  target_link_libraries(check_ranges_test PRIVATE aic_compiler ${CMOCKA_LIBRARY})
  add_test(NAME check.ranges COMMAND check_ranges_test)
endif()
