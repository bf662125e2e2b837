# The functions that a project gets from aic, by find_package, add_subdirectory or FetchContent.
# They use the targets aic::aic, a compiler that runs on this machine, and aic::runtime.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "aic needs CMake 3.20 or later, to follow the imports of agents.")
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# aic_target_agents(TARGET FILE... [IMPORT_DIRS DIR...] [OPTIONS OPTION...])
#
# Compiles each agent at build time into the target, which with its dependents can then include
# NAME.h. OPTIONS go to `aic build`.
function(aic_target_agents target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "IMPORT_DIRS;OPTIONS")
  if(NOT TARGET "${target}" OR NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "aic_target_agents takes a target that exists, and then its .ai files or diagrams.")
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "Agents compile to C: add C to the LANGUAGES of project().")
  endif()

  get_target_property(folder "${target}" BINARY_DIR)
  string(APPEND folder "/${target}_agents")
  aic_import_options(imports ${arg_IMPORT_DIRS})
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(file "${file}" ABSOLUTE)
    aic_add_agent("${target}" "${file}" "${folder}" ${imports} ${arg_OPTIONS})
  endforeach()

  target_include_directories("${target}" PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # Not target_link_libraries, which would force its keyword form on the project's own calls.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    set_property(TARGET "${target}" APPEND PROPERTY ${property} "$<BUILD_INTERFACE:aic::runtime>")
  endforeach()
endfunction()

# aic_add_tests(FILE... [IMPORT_DIRS DIR...] [OPTIONS OPTION...])
#
# Registers `aic test FILE` with CTest, as aic.NAME. OPTIONS go to `aic test`.
function(aic_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "IMPORT_DIRS;OPTIONS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "aic_add_tests takes the .ai files whose tests to run.")
  endif()
  aic_import_options(imports ${arg_IMPORT_DIRS})
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(stem "${file}" NAME_WLE)
    add_test(NAME "aic.${stem}" COMMAND aic::aic test "${file}" ${imports} ${arg_OPTIONS})
  endforeach()
  if(TARGET aic_host)
    set_target_properties(aic_host PROPERTIES EXCLUDE_FROM_ALL OFF)
  endif()
endfunction()

# The rest is private.

function(aic_define_runtime folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  add_library(aic::runtime INTERFACE IMPORTED GLOBAL)
  set_target_properties(aic::runtime PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folder}")
endfunction()

function(aic_define_compiler path)
  get_filename_component(path "${path}" ABSOLUTE)
  add_executable(aic::aic IMPORTED GLOBAL)
  set_target_properties(aic::aic PROPERTIES IMPORTED_LOCATION "${path}")
endfunction()

function(aic_import_options result)
  set(options "")
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND options -I "${folder}")
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# The build tool must know the generated files' names before aic has run, or even been built.
function(aic_agent_name result file)
  get_filename_component(name "${file}" NAME_WLE)
  string(ASCII 128 first_continuation)
  string(ASCII 191 last_continuation)
  string(REGEX REPLACE "[${first_continuation}-${last_continuation}]" "" name "${name}")
  string(MAKE_C_IDENTIFIER "${name}" name)
  if(EXISTS "${file}")
    file(READ "${file}" text)
    # Of another tool's file, only the comments that begin with `aic:` are .ai text.
    if(NOT file MATCHES "\\.ai$" AND text MATCHES "@startuml|stateDiagram|\\[\\*\\]|<scxml|<root")
      string(REGEX REPLACE "^_" "agent_" name "${name}")
      string(REGEX MATCH "['%][ \t]*aic:[ \t]*agent[ \t]+[A-Za-z0-9_]+" text "${text}")
      string(REGEX REPLACE ".*aic:" "" text "${text}")
    endif()
    string(ASCII 239 187 191 byte_order_mark)
    string(ASCII 194 160 no_break_space)
    string(REGEX REPLACE "${byte_order_mark}|${no_break_space}" " " text "${text}")
    set(string [["[^"\]*(\\.[^"\]*)*"]])
    set(block_comment [[/\*[^*]*\*+([^*/][^*]*\*+)*/]])
    string(REGEX REPLACE "${string}|//[^\r\n]*|${block_comment}" " " text "${text}")
    # Only outside braces is `agent` a keyword.
    while(text MATCHES "{[^{}]*}")
      string(REGEX REPLACE "{[^{}]*}" "\n" text "${text}")
    endwhile()
    if(text MATCHES "(^|[\r\n;])[ \t]*agent[ \t]+([A-Za-z_][A-Za-z0-9_]*)")
      set(name "${CMAKE_MATCH_2}")
    endif()
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

function(aic_add_agent target file folder)
  aic_agent_name(name "${file}")
  get_property(names TARGET "${target}" PROPERTY AIC_AGENT_NAMES)
  if(name IN_LIST names)
    message(FATAL_ERROR "${target} already has an agent named ${name}: rename the one in ${file}.")
  endif()
  set_property(TARGET "${target}" APPEND PROPERTY AIC_AGENT_NAMES "${name}")

  # Touching this file has CMake read the agent's name again.
  set(stamp "${folder}/${name}.name")
  file(CONFIGURE OUTPUT "${stamp}" CONTENT "${name}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${stamp}")

  set(outputs "${folder}/${name}.c" "${folder}/${name}.h")
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND aic::aic build "${file}" -o "${folder}" --depfile "${folder}/${name}.d" ${ARGN}
    COMMAND "${CMAKE_COMMAND}" "-Dfile=${file}" "-Dstamp=${stamp}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/aicCheckName.cmake"
    DEPENDS "${file}" aic::aic "$<TARGET_FILE:aic::aic>"
    DEPFILE "${folder}/${name}.d"
    COMMENT "Compiling agent ${name}"
    VERBATIM)
  target_sources("${target}" PRIVATE ${outputs})

  # A custom command serves only the targets of its own directory.
  get_target_property(home "${target}" SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_target("${target}_agent_${name}" DEPENDS ${outputs})
    add_dependencies("${target}" "${target}_agent_${name}")
    set_source_files_properties(${outputs} TARGET_DIRECTORY "${target}" PROPERTIES GENERATED ON)
  endif()
endfunction()

cmake_policy(POP)
