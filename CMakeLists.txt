cmake_minimum_required(VERSION 3.20)
project(aic VERSION 0.1.0 DESCRIPTION "A compiler for agent behavior" LANGUAGES C)

include(compiler/cmake/aicAgents.cmake)
aic_define_runtime("${PROJECT_SOURCE_DIR}/runtime")

# Inside another project, aic is only a tool: none of what follows reaches that project.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(compiler/cmake/host.cmake)
  return()
endif()

option(AIC_WERROR "Treat the C compiler's warnings as errors" OFF)
option(AIC_BUILD_TESTS "Build the tests, which need cmocka" OFF)
option(AIC_TEST_TARGETS "Also test on the emulated microcontrollers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Optimized CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # The default kind of build keeps its assertions, unlike Release.
  add_compile_options($<$<CONFIG:Optimized>:-O2>)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                      -Wmissing-prototypes $<$<BOOL:${AIC_WERROR}>:-Werror>)
endif()

add_subdirectory(compiler)
add_executable(aic::aic ALIAS aic)
include(compiler/cmake/install.cmake)

if(AIC_BUILD_TESTS)
  enable_testing()
  include(tests/scripts.cmake)
  file(GLOB suites CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
  foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endif()
