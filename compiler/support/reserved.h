// Names that C, C++, their libraries, Arduino or the runtime have taken.
#ifndef AIC_SUPPORT_RESERVED_H
#define AIC_SUPPORT_RESERVED_H

#include <stdbool.h>

// Whether not even a member or a parameter may have this name: it is a keyword of C, a macro
// without parameters, or a type that generated code uses.
bool c_is_reserved(const char *name);

bool c_is_cpp_keyword(const char *name);

// Whether NAME_t or `struct NAME` is a type of the C library or of Arduino.
bool c_is_library_type(const char *name);

// Whether NAME.h would hide a header that the C library or Arduino needs, on any file system.
bool c_is_library_header(const char *name);

#endif
