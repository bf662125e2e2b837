# The replay page: how it is written, and how it behaves in Chromium.
aic_script_test(replay.writing "" writing)

if(AIC_TEST_TARGETS)
  add_executable(torn_replay torn_replay.c)
  target_link_libraries(torn_replay PRIVATE aic_compiler)
  foreach(scene keys choices hostile torn long bare)
    aic_script_test(replay.${scene} targets drive ${scene} $<TARGET_FILE:torn_replay>)
  endforeach()
endif()
