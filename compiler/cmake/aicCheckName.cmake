# Run at build time with -Dfile=AGENT -Dstamp=FOLDER/NAME.name. A renamed agent has other generated
# files, so this stops the build before it uses the old ones, and has the next configure again.

include("${CMAKE_CURRENT_LIST_DIR}/aicAgents.cmake")

aic_agent_name(name "${file}")
file(READ "${stamp}" old_name)
string(STRIP "${old_name}" old_name)
if(NOT name STREQUAL old_name)
  get_filename_component(folder "${stamp}" DIRECTORY)
  file(REMOVE "${folder}/${old_name}.c" "${folder}/${old_name}.h")
  file(TOUCH "${stamp}")
  message(FATAL_ERROR "The agent ${old_name} is now named ${name}. Build again.")
endif()

# For a diagram whose stem C has taken, such as time.puml, aic picks a name that CMake cannot know.
get_filename_component(folder "${stamp}" DIRECTORY)
if(NOT EXISTS "${folder}/${name}.c")
  message(FATAL_ERROR "An agent cannot be named ${name} in C. Rename ${file}, or import it from a "
                      ".ai file that has another name.")
endif()
