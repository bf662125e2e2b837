# Random agents of all five kinds, nested.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_library(agent_generator STATIC generator.c generator_machine.c)
target_link_libraries(agent_generator PUBLIC aic_compiler)
target_include_directories(agent_generator PUBLIC .)

add_executable(random_agent random_agent.c)
target_link_libraries(random_agent PRIVATE agent_generator)
add_test(NAME simulator.agreement
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/agreement" $<TARGET_FILE:random_agent> 1 10)
set_tests_properties(simulator.agreement PROPERTIES ENVIRONMENT "AIC=$<TARGET_FILE:aic>")

add_executable(simulator_properties properties.c)
target_link_libraries(simulator_properties PRIVATE agent_generator ${CMOCKA_LIBRARY})
add_test(NAME simulator.properties COMMAND simulator_properties)
