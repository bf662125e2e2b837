# The importers: each format is a folder.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

# The program as it is built where expat is missing: this xml.c takes the place of the library's.
add_executable(aic_without_expat ../../compiler/cli/main.c ../../compiler/import/xml.c)
target_link_libraries(aic_without_expat PRIVATE aic_compiler)
aic_script_test(import.without_expat "" without_expat $<TARGET_FILE:aic_without_expat>)
