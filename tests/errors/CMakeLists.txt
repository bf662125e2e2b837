# One test for each folder of cases. The top of runner.c says how to write a case.
add_executable(error_runner runner.c)
target_link_libraries(error_runner PRIVATE aic_compiler)

file(GLOB cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.ai)
set(areas ${cases})
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  set(area_cases ${cases})
  list(FILTER area_cases INCLUDE REGEX "^${area}/")
  add_test(NAME errors.${area} COMMAND error_runner ${area_cases}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
