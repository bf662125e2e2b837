# Under a sanitizer, aic needs more address space and stack than the limits allow for.
aic_script_test(limits no_sanitizer run)
set_property(TEST limits APPEND PROPERTY ENVIRONMENT AIC_HAS_EXPAT=${AIC_HAS_EXPAT})
