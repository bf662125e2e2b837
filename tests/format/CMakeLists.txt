# The parser and the printer, each checked through the other.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

foreach(name text layout trees)
  add_executable(format_${name} ${name}.c)
  target_link_libraries(format_${name} PRIVATE aic_compiler ${CMOCKA_LIBRARY})
  add_test(NAME format.${name} COMMAND format_${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
