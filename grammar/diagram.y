/* The grammar of PlantUML and Mermaid state diagrams, which differ only in their tokens. It gives a
 * flat list of lines, since a state's braces do not decide alone what lies inside it: that is for
 * compiler/import/diagram/structure.c. The value of a token is its location. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {diagram_}
%define api.token.prefix {DIAGRAM_}
%define api.value.type union
%define api.location.type {struct location}
%define parse.error custom
%define parse.lac full
%locations
%param {struct line_reader *reader}

%code requires {
#include "import/diagram/lines.h"
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? location_span(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : YYRHSLOC(parts, 0))

#define NOWHERE ((struct location){0})
#define MENTION(kind, name, location) ((struct mention){MENTION_##kind, name, NOWHERE, location})
#define ADD(...) VECTOR_PUSH(reader->arena, &reader->lines, (struct diagram_line){.kind = __VA_ARGS__})

static int yylex(YYSTYPE *value, struct location *location, struct line_reader *reader);
static void yyerror(const struct location *location, struct line_reader *reader, const char *message);
}

%token
  END "the end of the line"  NAME "the name of a state"  QUOTED "a text in quotes"
  ARROW "an arrow"  TEXT "':' and a label"  OPEN "'{'"  AS "'as'"
  /* From here on, none is offered as what was expected. */
  CLOSE  STAR  HISTORY  DEEP_HISTORY  BAR  BACK_ARROW  TIE  STEREOTYPE
  STATE  NOTE  LINK  DIVIDER  TITLE  GROUP  DIRECTIVE

%type <struct mention> mention vertex
%type <struct location> name text stereotypes
%type <struct diagram_line> declaration

%%

diagram
  : %empty
  | diagram END
  | diagram line END
  | diagram line close
  | diagram close
  | diagram declaration OPEN  { VECTOR_PUSH(reader->arena, &reader->lines, $2); ADD(LINE_OPEN, .location = @3); }
  | diagram OPEN              { ADD(LINE_OPEN, .location = @2); }
  | diagram GROUP             { ADD(LINE_GROUP, .location = @2); }
  | diagram error END         { yyerrok; }
  ;

close
  : CLOSE  { ADD(LINE_CLOSE, .location = @1); }
  ;

line
  : declaration text                 { $1.text = $2; VECTOR_PUSH(reader->arena, &reader->lines, $1); }
  | mention ARROW mention text       { ADD(LINE_ARROW, .location = @$, .from = $1, .to = $3, .shaft = @2, .text = $4); }
  | mention BACK_ARROW mention text  { ADD(LINE_ARROW, .location = @$, .from = $3, .to = $1, .shaft = @2, .text = $4); }
  | mention TIE mention text         { ADD(LINE_TIE, .location = @$, .from = $1, .to = $3, .shaft = @2); (void)$4; }
  | mention TEXT                     { ADD(LINE_DESCRIPTION, .location = @$, .from = $1, .text = @2); }
  | mention                          { ADD(LINE_DESCRIPTION, .location = @$, .from = $1); }
  | NOTE NAME TEXT                   { ADD(LINE_NOTE, .location = @1, .from.name = @2, .text = @3); }
  | NOTE TEXT                        { ADD(LINE_NOTE, .location = @1, .text = @2); }
  | NOTE LINK TEXT                   { ADD(LINE_ARROW_NOTE, .location = @1, .text = @3); }
  | NOTE AS NAME TEXT                { ADD(LINE_NAMED_NOTE, .location = @1, .from.name = @3, .text = @4); }
  | NOTE QUOTED AS NAME              { ADD(LINE_NAMED_NOTE, .location = @1, .from.name = @4, .text = @2); }
  | TITLE                            { ADD(LINE_NOTE, .location = @1, .text = @1); }
  | DIVIDER                          { ADD(LINE_DIVIDER, .location = @1); }
  | DIRECTIVE                        { ADD(LINE_DIRECTIVE, .location = @1); }
  ;

declaration
  : STATE name stereotypes            { $$ = line_declaring($2, NOWHERE, $3); }
  | STATE QUOTED AS NAME stereotypes  { $$ = line_declaring(@4, @2, $5); }
  | STATE NAME AS QUOTED stereotypes  { $$ = line_declaring(@2, @4, $5); }
  | STATE NAME AS NAME stereotypes    { $$ = line_declaring(@4, @2, $5); }
  ;

mention
  : vertex stereotypes  { $$ = $1; $$.stereotypes = $2; }
  ;

vertex
  : name               { $$ = MENTION(STATE, $1, @$); }
  | BAR                { $$ = MENTION(BAR, @1, @$); }
  | STAR               { $$ = MENTION(STAR, NOWHERE, @$); }
  | HISTORY            { $$ = MENTION(HISTORY, NOWHERE, @$); }
  | DEEP_HISTORY       { $$ = MENTION(DEEP_HISTORY, NOWHERE, @$); }
  | NAME HISTORY       { $$ = MENTION(HISTORY, @1, @$); }
  | NAME DEEP_HISTORY  { $$ = MENTION(DEEP_HISTORY, @1, @$); }
  ;

name
  : NAME    { $$ = @1; }
  | QUOTED  { $$ = @1; }
  ;

stereotypes
  : %empty                  { $$ = NOWHERE; }
  | stereotypes STEREOTYPE  { $$ = $1.source ? location_span($1, @2) : @2; }
  ;

text
  : %empty  { $$ = NOWHERE; }
  | TEXT    { $$ = @1; }
  ;

%%

static int yylex(YYSTYPE *value, struct location *location, struct line_reader *reader) {
    (void)value;
    const int token = diagram_scan(reader->scanner);
    *location = reader->token;
    return token;
}

/* The stack never grows, as no rule nests. */
static void yyerror(const struct location *location, struct line_reader *reader, const char *message) {
    report_error(reader->diagnostics, *location, "%s", message);
}

static int yyreport_syntax_error(const yypcontext_t *context, struct line_reader *reader) {
    yysymbol_kind_t symbols[YYNTOKENS];
    const char *expected[YYNTOKENS];
    size_t count = 0;
    const int symbol_count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < symbol_count; i++)
        if (symbols[i] >= YYSYMBOL_END && symbols[i] < YYSYMBOL_CLOSE && symbols[i] != YYSYMBOL_QUOTED)
            expected[count++] = yysymbol_name(symbols[i]);
    line_reader_report_unexpected(reader, *yypcontext_location(context), expected, count);
    return 0;
}
