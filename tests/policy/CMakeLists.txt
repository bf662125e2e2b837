find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_library(planner_domains STATIC domains.c)
target_link_libraries(planner_domains PUBLIC aic_compiler ${CMOCKA_LIBRARY})

foreach(name policy solvers)
  add_executable(${name}_test ${name}.c)
  target_link_libraries(${name}_test PRIVATE planner_domains)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()
