# A user's project, which gets aic by the ROUTE that tests/cmake/route names.
cmake_minimum_required(VERSION 3.16)
project(lamp_firmware C)

if(ROUTE STREQUAL "installed")
  find_package(aic 0.1 REQUIRED)
elseif(ROUTE STREQUAL "subdirectory")
  add_subdirectory("${AIC_SOURCES}" aic)
else()
  include(FetchContent)
  FetchContent_Declare(aic GIT_REPOSITORY "file://${AIC_SOURCES}" GIT_TAG main)
  FetchContent_MakeAvailable(aic)
endif()

add_library(behavior STATIC)
add_subdirectory(agents)

add_executable(firmware main.c ${BOARD_SOURCES})
target_link_libraries(firmware behavior)
aic_target_agents(firmware "agents/night light.ai" agents/latch.mmd IMPORT_DIRS agents/parts)
