/* The scanner of .ai files. It only cuts the text into tokens, and notes where lines end: which of
 * those ends an item is decided in compiler/syntax/layout.c. A word is looked up among the parser's
 * keywords, so that ai.y is the only list of them. */

%option reentrant prefix="ai_scanner_" extra-type="struct parser *"
%option 8bit never-interactive nodefault noinput nounput noyywrap nounistd warn
%option noyyalloc noyyrealloc noyyfree

%{
#include "syntax/parser.h"

#define YY_USER_ACTION scan_advance(yyextra, (size_t)yyleng);
#define TOKEN(kind) if (!scan_token(yyextra, kind)) return 0
%}

NEWLINE       \r\n|\r|\n
REST_OF_LINE  [^\r\n]*

/* No-break, typographic and ideographic spaces in UTF-8, a stray byte order mark, the no-break
 * space of Latin-1, and the mark with which DOS ended a file. */
WIDE_SPACE    \xC2\xA0|\xE2\x80[\x80-\x8A\xAF]|\xE3\x80\x80|\xEF\xBB\xBF|\xA0|\x1A
SPACE         [ \t\f\v]|{WIDE_SPACE}

NAME          [A-Za-z_][A-Za-z0-9_]*
DIGITS        [0-9][A-Za-z0-9_]*
COMMENT_BODY  ([^*]|\*+[^*/])*
STRING_BODY   ([^"\\\r\n]|\\[^\r\n])*

/* In UTF-8 and in Windows-1252. */
CURLY_QUOTE   \xE2\x80[\x98\x99\x9C-\x9E]|[\x91-\x94]

CHARACTER     [\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|.

%%

{SPACE}+                    ;
{NEWLINE}                   scan_newline(yyextra);
"//"{REST_OF_LINE}          scan_comment(yyextra);
"/*"{COMMENT_BODY}\*+"/"    scan_comment(yyextra);

{NAME}                      TOKEN(scan_word(yyextra));
{NAME}("."{NAME})+          TOKEN(TOKEN_PATH);
{DIGITS}("."{DIGITS})*      TOKEN(TOKEN_NUMBER);
\"{STRING_BODY}\"           TOKEN(TOKEN_STRING);

"{"     TOKEN(TOKEN_OPEN_BRACE);
"}"     TOKEN(TOKEN_CLOSE_BRACE);
"("     TOKEN(TOKEN_OPEN_PAREN);
")"     TOKEN(TOKEN_CLOSE_PAREN);
";"     TOKEN(TOKEN_END);
","     TOKEN(TOKEN_COMMA);
":"     TOKEN(TOKEN_COLON);
"?"     TOKEN(TOKEN_QUESTION);
".."    TOKEN(TOKEN_DOTS);
"->"    TOKEN(TOKEN_ARROW);
"="     TOKEN(TOKEN_ASSIGN);
"+="    TOKEN(TOKEN_PLUS_ASSIGN);
"-="    TOKEN(TOKEN_MINUS_ASSIGN);
"++"    TOKEN(TOKEN_INCREMENT);
"--"    TOKEN(TOKEN_DECREMENT);
"!"     TOKEN(TOKEN_BANG);
"||"    TOKEN(TOKEN_OR);
"&&"    TOKEN(TOKEN_AND);
"|"     TOKEN(TOKEN_BAR);
"^"     TOKEN(TOKEN_CARET);
"&"     TOKEN(TOKEN_AMPERSAND);
"=="    TOKEN(TOKEN_EQUAL);
"!="    TOKEN(TOKEN_NOT_EQUAL);
"<"     TOKEN(TOKEN_LESS);
"<="    TOKEN(TOKEN_LESS_EQUAL);
">"     TOKEN(TOKEN_GREATER);
">="    TOKEN(TOKEN_GREATER_EQUAL);
"<<"    TOKEN(TOKEN_SHIFT_LEFT);
">>"    TOKEN(TOKEN_SHIFT_RIGHT);
"+"     TOKEN(TOKEN_PLUS);
"-"     TOKEN(TOKEN_MINUS);
"*"     TOKEN(TOKEN_STAR);
"/"     TOKEN(TOKEN_SLASH);
"%"     TOKEN(TOKEN_PERCENT);

 /* Mistakes. Each becomes the token that was meant, where that is clear, so that parsing goes on. */

"/*"{COMMENT_BODY}\**       { scan_mistake(yyextra, MISTAKE_OPEN_COMMENT); return 0; }
\"{STRING_BODY}\\?          { scan_mistake(yyextra, MISTAKE_OPEN_STRING); TOKEN(TOKEN_MISTAKE); }
{CURLY_QUOTE}[^\r\n"\xE2\x91-\x94]*({CURLY_QUOTE}|\")? {
                              scan_mistake(yyextra, MISTAKE_CURLY_QUOTES); TOKEN(TOKEN_STRING); }
'[^'\r\n]*'                 { scan_mistake(yyextra, MISTAKE_SINGLE_QUOTES); TOKEN(TOKEN_STRING); }
"#"{REST_OF_LINE}           scan_mistake(yyextra, MISTAKE_HASH);
("<<<<<<<"|"======="|">>>>>>>"){REST_OF_LINE} { scan_mistake(yyextra, MISTAKE_CONFLICT); return 0; }
[*/%&|^]=|"<<="|">>="       { scan_mistake(yyextra, MISTAKE_COMPOUND); TOKEN(TOKEN_ASSIGN); }
"=>"|"-->"|\xE2\x86\x92     { scan_mistake(yyextra, MISTAKE_ARROW); TOKEN(TOKEN_ARROW); }
{CHARACTER}                 { scan_mistake(yyextra, MISTAKE_CHARACTER); TOKEN(TOKEN_MISTAKE); }

%%

/* The scanner's own memory comes from the parser's scratch arena. As it is given the whole text at
 * once, it never has to grow anything. */

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return arena_alloc(yyget_extra(scanner)->scratch, size);
}

void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner) {
    return memory ? NULL : yyalloc(size, scanner);
}

void yyfree(void *memory, yyscan_t scanner) {}

void scan_source(struct parser *parser) {
    yyscan_t scanner;
    yylex_init_extra(parser, &scanner);
    yy_scan_bytes(parser->source->text, (int)parser->source->length, scanner);
    yylex(scanner);
}
