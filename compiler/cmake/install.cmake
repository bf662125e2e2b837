# What `cmake --install` and CPack deliver. All of it can be moved to another prefix.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(staged "${PROJECT_BINARY_DIR}/package")
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/aic")

install(TARGETS aic)
install(DIRECTORY runtime/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/aic")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)

configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/aicConfig.cmake.in"
  "${staged}/aicConfig.cmake" INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${staged}/aicConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES "${staged}/aicConfig.cmake" "${staged}/aicConfigVersion.cmake"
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
