foreach(script IN ITEMS translations savings errors)
  aic_script_test(import.diagrams.${script} "" ${script})
endforeach()

aic_script_test(import.diagrams.round_trip "" round_trip $<TARGET_FILE:random_agent> 1 4)

file(GLOB agents CONFIGURE_DEPENDS behavior/*.ai)
foreach(agent IN LISTS agents)
  get_filename_component(name "${agent}" NAME_WE)
  add_test(NAME import.diagrams.${name} COMMAND aic test "${agent}")
endforeach()

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
add_executable(diagram_mutations mutations.c)
target_link_libraries(diagram_mutations PRIVATE aic_compiler ${CMOCKA_LIBRARY})
file(GLOB seeds CONFIGURE_DEPENDS cases/*.puml cases/*.mmd cases/*.md behavior/*.puml behavior/*.mmd)
add_test(NAME import.diagrams.mutations COMMAND diagram_mutations 100 ${seeds})
