# A sample is a folder of samples/ with a story.txt, which its program must print on every board.
file(GLOB stories CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/samples/*/story.txt")
foreach(story IN LISTS stories)
  get_filename_component(folder "${story}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  aic_script_test(samples.${name} "" ../targets/story host "${folder}")
  foreach(board IN LISTS aic_boards)
    if(NOT (board STREQUAL "atmega328p" AND EXISTS "${folder}/too-big-for-avr"))
      aic_script_test(samples.${name}.${board} targets ../targets/story ${board} "${folder}")
    endif()
  endforeach()
endforeach()

aic_script_test(samples.polish "" polish)
