// Finds a state diagram in a file, and reads it as a list of lines, without its styling.
#ifndef AIC_IMPORT_DIAGRAM_LINES_H
#define AIC_IMPORT_DIAGRAM_LINES_H

#include "import/importer.h"

enum diagram_language { DIAGRAM_PLANTUML, DIAGRAM_MERMAID };

// A diagram, without the lines that begin and end it.
struct diagram_section {
    enum diagram_language language;
    struct location heading, body;
};

// False after an error.
bool diagram_find_section(struct importer *importer, struct diagram_section *section);

bool diagram_is_in(const struct source *source);

enum mention_kind {
    MENTION_STATE,
    MENTION_BAR,
    MENTION_STAR,
    MENTION_HISTORY,
    MENTION_DEEP_HISTORY
};

// In these, a part that was not written is a zeroed location.
struct mention {
    enum mention_kind kind;
    struct location name; // for a history, that of its state
    struct location stereotypes;
    struct location location;
};

enum line_kind {
    LINE_STATE,       // state "title" as from : text
    LINE_DESCRIPTION, // from : text
    LINE_ARROW,       // from shaft to : text
    LINE_TIE,         // from .. to, which joins a note to a state
    LINE_OPEN,        // the brace after a STATE
    LINE_GROUP,       // a frame that is only drawn, with its brace
    LINE_CLOSE,
    LINE_DIVIDER,    // between concurrent regions
    LINE_NOTE,       // text, about `from` or the whole diagram
    LINE_NAMED_NOTE, // text, called `from`
    LINE_ARROW_NOTE, // text, about the last arrow
    LINE_DIRECTIVE,  // for PlantUML's preprocessor, or another command that may change the diagram
};

struct diagram_line {
    enum line_kind kind;
    struct location location;
    struct mention from, to;
    struct location title, shaft, text;
};

struct diagram_lines VECTOR_OF(struct diagram_line);

struct diagram_lines diagram_read_lines(struct importer *importer, struct diagram_section section);

// For grammar/diagram.l and grammar/diagram.y

struct line_reader {
    struct arena *arena;
    struct diagnostics *diagnostics;
    enum diagram_language language;
    struct diagram_lines lines;

    void *scanner;
    struct location whole;
    const char *buffer;      // the scanner's copy of it
    struct location token;   // the last match
    struct location opening; // of the note, comment or block that is being skipped
    uint32_t body;           // where that note's text begins
    size_t depth;            // of that block's braces
};

int diagram_scan(void *scanner);

void line_reader_match(struct line_reader *reader, const char *text, size_t length);

// These change `token`: by bytes at each end; by a `%%` comment; to the text of a note before it.
void line_reader_trim(struct line_reader *reader, uint32_t front, uint32_t back);
void line_reader_drop_comment(struct line_reader *reader);
void line_reader_take_body(struct line_reader *reader);

// Whether the token holds an arrow; and whether it leaves a brace open.
bool line_reader_has_arrow(const struct line_reader *reader);
bool line_reader_opens_block(const struct line_reader *reader);

void line_reader_report_unclosed(struct line_reader *reader);
void line_reader_report_unexpected(struct line_reader *reader, struct location location,
                                   const char *const *expected, size_t count);

struct diagram_line line_declaring(struct location name, struct location title,
                                   struct location stereotypes);

#endif
