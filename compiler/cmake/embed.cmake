# cmake -DFOLDER=... -DPATTERN=... -DOUTPUT=... -P embed.cmake
# Writes the matching files in FOLDER as C arrays, and `embedded_files`, which lists them by name.
file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/${PATTERN}")
list(SORT names)
string(REPEAT "[0-9a-f]" 32 one_line)
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" array)
  file(READ "${FOLDER}/${name}" bytes HEX)
  string(REGEX REPLACE "${one_line}" "\\0\n" bytes "${bytes}")
  string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", (const char *)${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}"
     "${arrays}static const struct output_file embedded_files[] = {\n${entries}};\n")
