# The compiler: the library aic_compiler, and the thin program aic on top of it.

find_package(FLEX 2.6 REQUIRED)
find_package(BISON 3.6 REQUIRED)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}/grammar")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/cli/main.c")

# grammar/NAME.y gives "grammar/NAME_parser.h", and grammar/NAME.l "grammar/NAME_scanner.h".
file(GLOB parsers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/grammar/*.y")
foreach(parser IN LISTS parsers)
  get_filename_component(name "${parser}" NAME_WE)
  bison_target(${name}_parser "${parser}" "${generated}/grammar/${name}_parser.c"
               DEFINES_FILE "${generated}/grammar/${name}_parser.h" COMPILE_FLAGS -Wall)
  list(APPEND grammar_sources ${BISON_${name}_parser_OUTPUTS})
endforeach()

file(GLOB scanners CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/grammar/*.l")
foreach(scanner IN LISTS scanners)
  get_filename_component(name "${scanner}" NAME_WE)
  flex_target(${name}_scanner "${scanner}" "${generated}/grammar/${name}_scanner.c"
              DEFINES_FILE "${generated}/grammar/${name}_scanner.h")
  list(APPEND grammar_sources ${FLEX_${name}_scanner_OUTPUTS})
endforeach()

# The skeletons of flex and bison are not written for our warnings.
if(grammar_sources AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(${grammar_sources} PROPERTIES
    COMPILE_DEFINITIONS _POSIX_C_SOURCE=200809L
    COMPILE_OPTIONS "-Wno-conversion;-Wno-sign-conversion;-Wno-sign-compare;-Wno-unused-function;-Wno-unused-parameter;-Wno-unused-but-set-variable;-Wno-missing-prototypes")
endif()

# Each cli/commands/NAME.c defines cli_NAME_command, and cli/commands.c includes this list of them.
file(GLOB commands CONFIGURE_DEPENDS cli/commands/*.c)
set(command_list "")
foreach(command IN LISTS commands)
  get_filename_component(name "${command}" NAME_WE)
  string(APPEND command_list "CLI_COMMAND(cli_${name}_command)\n")
endforeach()
file(GENERATE OUTPUT "${generated}/cli/command_list.h" CONTENT "${command_list}")

# The program carries the runtime's text, for --with-runtime, and the sources of the replay page.
function(embed folder pattern output)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/${pattern}")
  add_custom_command(OUTPUT "${generated}/${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DPATTERN=${pattern}"
            "-DOUTPUT=${generated}/${output}" -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${files} cmake/embed.cmake VERBATIM)
  set(sources ${sources} "${generated}/${output}" PARENT_SCOPE)
endfunction()
embed("${PROJECT_SOURCE_DIR}/runtime" *.h emit/runtime_files.inc)
embed("${CMAKE_CURRENT_SOURCE_DIR}/replay/page" * replay/page_files.inc)

add_library(aic_compiler STATIC ${sources} ${grammar_sources})
target_include_directories(aic_compiler
  PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/runtime" "${generated}")
target_compile_definitions(aic_compiler PUBLIC AIC_COMPILER_VERSION="${PROJECT_VERSION}")
if(UNIX)
  target_link_libraries(aic_compiler PUBLIC m)
endif()

# Without expat, aic does everything but read XML.
option(AIC_WITH_EXPAT "Import SCXML and BehaviorTree.CPP, if expat is found" ON)
if(AIC_WITH_EXPAT)
  find_package(EXPAT 2.4)
endif()
if(AIC_WITH_EXPAT AND EXPAT_FOUND)
  set(AIC_HAS_EXPAT ON CACHE INTERNAL "")
  set_source_files_properties(import/xml.c PROPERTIES COMPILE_DEFINITIONS AIC_HAS_EXPAT)
  target_link_libraries(aic_compiler PRIVATE EXPAT::EXPAT)
else()
  set(AIC_HAS_EXPAT OFF CACHE INTERNAL "")
  message(STATUS "Building aic without expat: it will not import SCXML or BehaviorTree.CPP")
endif()

add_executable(aic cli/main.c)
target_link_libraries(aic PRIVATE aic_compiler)
set_target_properties(aic PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
