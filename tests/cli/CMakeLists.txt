# The command line, as a user meets it.
file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME cli.${name} COMMAND bash "${script}")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "AIC=$<TARGET_FILE:aic>")
endforeach()
