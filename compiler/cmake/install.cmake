# What `cmake --install` and CPack deliver. All of it can be moved to another prefix.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(staged "${PROJECT_BINARY_DIR}/package")
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/aic")

install(TARGETS aic)
install(DIRECTORY runtime/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/aic")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)

# aic describes itself. Where it is built for another machine, it cannot.
function(aic_install_help file destination)
  add_custom_command(OUTPUT "${staged}/${file}" COMMAND aic help ${ARGN} > "${staged}/${file}"
                     DEPENDS aic VERBATIM)
  target_sources(aic_help PRIVATE "${staged}/${file}")
  install(FILES "${staged}/${file}" DESTINATION "${destination}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(aic_help ALL)
  file(MAKE_DIRECTORY "${staged}/bash")
  aic_install_help(aic.1 "${CMAKE_INSTALL_MANDIR}/man1" --man)
  aic_install_help(bash/aic "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" --completion bash)
  aic_install_help(_aic "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" --completion zsh)
endif()

# find_package(aic) also works on the build folder, when that is on the PATH or is aic_DIR.
set(package_program "${PROJECT_BINARY_DIR}/aic")
set(package_runtime "${PROJECT_SOURCE_DIR}/runtime")
set(package_functions "${CMAKE_CURRENT_LIST_DIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/aicConfig.cmake.in" aicConfig.cmake @ONLY)

# Installed, it finds everything from where it lies.
function(aic_path_from_package result path)
  file(RELATIVE_PATH relative "${CMAKE_INSTALL_FULL_DATADIR}/cmake/aic" "${path}")
  set(${result} "\${CMAKE_CURRENT_LIST_DIR}/${relative}" PARENT_SCOPE)
endfunction()
aic_path_from_package(package_program "${CMAKE_INSTALL_FULL_BINDIR}/aic")
aic_path_from_package(package_runtime "${CMAKE_INSTALL_FULL_INCLUDEDIR}/aic")
set(package_functions "\${CMAKE_CURRENT_LIST_DIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/aicConfig.cmake.in" "${staged}/aicConfig.cmake" @ONLY)

write_basic_package_version_file("${PROJECT_BINARY_DIR}/aicConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES "${staged}/aicConfig.cmake" "${PROJECT_BINARY_DIR}/aicConfigVersion.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/aicAgents.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/aicCheckName.cmake"
        DESTINATION "${package_folder}")

set(CPACK_GENERATOR TGZ)
find_program(AIC_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(AIC_DPKG_SHLIBDEPS)
if(AIC_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The aic authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Compiles state machines, behavior trees and planners to table-driven C for firmware.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "${PROJECT_SOURCE_DIR}/build")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, graphviz")
include(CPack)
