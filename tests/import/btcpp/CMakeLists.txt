if(NOT AIC_HAS_EXPAT)
  return()
endif()

foreach(script IN ITEMS nodes messages)
  aic_script_test(import.btcpp.${script} "" ${script})
endforeach()

add_test(NAME import.btcpp.courier COMMAND aic test "${CMAKE_CURRENT_SOURCE_DIR}/courier.ai")
