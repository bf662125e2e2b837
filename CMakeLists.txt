cmake_minimum_required(VERSION 3.16)
project(aic VERSION 0.1.0 DESCRIPTION "A compiler for agent behavior" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" aic_is_top_level)
option(AIC_WERROR "Treat the C compiler's warnings as errors" OFF)
option(AIC_BUILD_TESTS "Build the tests" ${aic_is_top_level})

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                      -Wmissing-prototypes $<$<BOOL:${AIC_WERROR}>:-Werror>)
endif()

add_subdirectory(compiler)

if(AIC_BUILD_TESTS)
  enable_testing()
  file(GLOB suites CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
  foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endif()
