# Gives a project that contains aic's sources an aic::aic that runs on this machine. It is built on
# the side, in a build tree of its own, so that neither project's toolchain or flags reach the other.

set(AIC_EXECUTABLE "" CACHE FILEPATH "An aic to use instead of building one")
set(AIC_HOST_OPTIONS "" CACHE STRING "CMake options for building aic, such as its C compiler")

function(aic_find_installed result)
  find_program(AIC_INSTALLED aic NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(AIC_INSTALLED)
  if(AIC_INSTALLED)
    execute_process(COMMAND "${AIC_INSTALLED}" --version OUTPUT_VARIABLE version
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(version STREQUAL "aic ${PROJECT_VERSION}")
      set(${result} "${AIC_INSTALLED}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(aic_build_on_the_side)
  set(folder "${PROJECT_BINARY_DIR}/host")
  set(program "${folder}/aic")
  if(CMAKE_HOST_WIN32)
    string(APPEND program .exe)
  endif()

  set(options -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  if(NOT CMAKE_CROSSCOMPILING)
    list(APPEND options "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}")
  endif()
  # What the environment says of the toolchain is meant for the target.
  set(cmake "${CMAKE_COMMAND}" -E env --unset=CC --unset=CFLAGS --unset=LDFLAGS --unset=MAKEFLAGS
            --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}")
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

  file(GLOB_RECURSE sources compiler/* grammar/* runtime/*)
  add_custom_command(
    OUTPUT "${program}"
    COMMAND ${cmake} -S "${PROJECT_SOURCE_DIR}" -B "${folder}" ${options} ${AIC_HOST_OPTIONS}
    COMMAND ${cmake} --build "${folder}" --target aic --parallel ${cores}
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${program}"
    DEPENDS ${sources}
    COMMENT "Building aic for this machine"
    VERBATIM)
  add_custom_target(aic_host DEPENDS "${program}")
  aic_define_compiler("${program}")
  add_dependencies(aic::aic aic_host)
endfunction()

set(program "${AIC_EXECUTABLE}")
if(NOT program AND CMAKE_CROSSCOMPILING)
  aic_find_installed(program)
endif()
if(NOT program)
  aic_build_on_the_side()
elseif(EXISTS "${program}")
  aic_define_compiler("${program}")
else()
  message(FATAL_ERROR "AIC_EXECUTABLE is ${program}, which does not exist.")
endif()
