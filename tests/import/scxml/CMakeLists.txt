if(NOT AIC_HAS_EXPAT)
  message(STATUS "Skipping the tests of SCXML, which need expat")
  return()
endif()

aic_script_test(import.scxml.messages "" messages)
aic_script_test(import.scxml.behavior "" behavior)
