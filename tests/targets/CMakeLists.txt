# What generated code must do once it is deployed.
foreach(name arithmetic crowd idle)
  aic_script_test(targets.${name} "" story host "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
endforeach()
aic_script_test(targets.inbox.threads no_sanitizer hammer host)

foreach(board IN LISTS aic_boards)
  aic_script_test(targets.arithmetic.${board} targets
                  story ${board} "${CMAKE_CURRENT_SOURCE_DIR}/arithmetic")
  aic_script_test(targets.inbox.${board} targets hammer ${board})
endforeach()
aic_script_test(targets.arduino targets sketch)
