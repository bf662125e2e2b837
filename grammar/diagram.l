/* The scanner of PlantUML and Mermaid state diagrams. Both are read a line at a time, and a word is
 * a keyword only at the start of a line, so each language has two start conditions: one for there,
 * which also drops styling and layout, and one for the rest of the line.
 *
 * In a rule with a `/`, one side must have a fixed length. Otherwise flex keeps a stack of states,
 * which a long token overruns. */

%option reentrant prefix="diagram_scanner_" extra-type="struct line_reader *"
%option 8bit never-interactive nodefault noinput nounput noyywrap nounistd warn case-insensitive

%x PLANTUML PLANTUML_REST MERMAID MERMAID_REST NOTE_HEAD NOTE_BODY BLOCK STYLE BRACES COMMENT

%{
#include "grammar/diagram_parser.h"
#include "import/diagram/lines.h"

#define YY_DECL int diagram_scan(yyscan_t yyscanner)
#define YY_USER_ACTION line_reader_match(yyextra, yytext, (size_t)yyleng);

#define IS_MERMAID (yyextra->language == DIAGRAM_MERMAID)
#define BEGIN_LINE() BEGIN(IS_MERMAID ? MERMAID : PLANTUML)
#define BEGIN_REST() BEGIN(IS_MERMAID ? MERMAID_REST : PLANTUML_REST)
#define OPEN(condition) yyextra->opening = yyextra->token; BEGIN(condition)

/* `Page one --> Page two` is a mistake to report, not layout. */
#define SKIP_LAYOUT() if (line_reader_has_arrow(yyextra)) { yyless(0); BEGIN_REST(); }

/* The token, without the marks at its ends. */
#define INNER(front, back, kind) line_reader_trim(yyextra, front, back); return kind
%}

S          [ \t\f\v]
NEWLINE    \r\n|\r|\n
REST       [^\r\n]*

/* What follows a keyword, unless that is the name of a state with an arrow or a description. */
OPERANDS   {S}+([^-<: \t\f\v\r\n]|"<"[^-\r\n]){REST}

WORD       [a-z0-9_\x80-\xFF]+
P_NAME     {WORD}("."{WORD})*
M_NAME     [^-:;{}"<>\[\]%# \t\f\v\r\n\0]+
QUOTED     \"[^"\r\n]*\"

DIRECTION  left|right|up|down|le?|ri?|do?|u
LINE_STYLE "["[^\]\r\n]*"]"
SHAFT      -+{LINE_STYLE}?{DIRECTION}?{LINE_STYLE}?-*
COLOUR     "#"[-a-z0-9_#|/\\]*(("["[a-z]+"]"[a-z0-9]*)|([.;][a-z.]+|":"[a-z0-9#]+";"|(line|text|back)":"[a-z0-9#]+|";")*)
STEREOTYPE "<<"[^>\r\n]*">>"

P_LAYOUT   skinparam|caption|mainframe|sprite|set{S}+separator|((left|right|center){S}+)?(header|footer)
P_BLOCK    ((left|right|center){S}+)?(header|footer)|title|legend({S}+(top|bottom|left|right|center))*
M_LAYOUT   direction|classDef|class|style|click|scale|hide

%%

<INITIAL>.|\n                                 yyless(0); BEGIN_LINE();

<PLANTUML,MERMAID>{
{S}+|{NEWLINE}                                ;
state/{S}+[^-<: \t\f\v\r\n]                   BEGIN_REST(); return DIAGRAM_STATE;
note/{S}+[^-<: \t\f\v\r\n]                    OPEN(NOTE_HEAD); return DIAGRAM_NOTE;
(--+|"||"+){S}*/[\r\n]                        BEGIN_REST(); return DIAGRAM_DIVIDER;
title({S}*":"{REST}|{OPERANDS})               BEGIN_REST(); INNER(5, 0, DIAGRAM_TITLE);
}

<PLANTUML>{
"'"{REST}                                     ;
"/'"                                          OPEN(COMMENT);
(scale|hide|show|page|skin){OPERANDS}         SKIP_LAYOUT();
({P_LAYOUT}){OPERANDS}                        if (line_reader_opens_block(yyextra)) { yyextra->depth = 1; OPEN(BRACES); }
skinparam{S}*"{"                              yyextra->depth = 1; OPEN(BRACES);
skinparam{OPERANDS}{NEWLINE}{S}*"{"           yyextra->depth = 1; OPEN(BRACES);
(left{S}+to{S}+right|top{S}+to{S}+bottom){S}+direction ;
allow_?mixing|"!"(theme|pragma){REST}         ;
({P_BLOCK}){S}*/[\r\n]                        OPEN(BLOCK);
"<style>"                                     OPEN(STYLE);
"!"{REST}                                     BEGIN_REST(); return DIAGRAM_DIRECTIVE;
(remove|restore|json|newpage)({OPERANDS})?/[\r\n]  BEGIN_REST(); return DIAGRAM_DIRECTIVE;
(frame|package|rectangle|together){S}[^{\r\n]*"{"  BEGIN_REST(); return DIAGRAM_GROUP;
end{S}?state{S}*/[\r\n]                       BEGIN_REST(); return DIAGRAM_CLOSE;
{P_NAME}|.                                    yyless(0); BEGIN_REST();
}

<MERMAID>{
"%%{"([^}]|"}"+[^}%])*"}"+"%%"                ;
("%%"|"#"){REST}                              ;
({M_LAYOUT}){OPERANDS}                        SKIP_LAYOUT();
acc(Title|Descr){S}*":"{REST}                 ;
accDescr{S}*"{"[^}]*"}"                       ;
{M_NAME}|.                                    yyless(0); BEGIN_REST();
}

<PLANTUML_REST,MERMAID_REST>{
{S}                                           ;
{NEWLINE}|";"                                 BEGIN_LINE(); return DIAGRAM_END;
"{"                                           BEGIN_LINE(); return DIAGRAM_OPEN;
"}"                                           return DIAGRAM_CLOSE;
"[*]"                                         return DIAGRAM_STAR;
"[H]"                                         return DIAGRAM_HISTORY;
"[H*]"                                        return DIAGRAM_DEEP_HISTORY;
{S}as/{S}+[^-: \t\r\n]                       return DIAGRAM_AS;
{QUOTED}                                      INNER(1, 1, DIAGRAM_QUOTED);
\xE2\x80\x9C[^\r\n"]*\xE2\x80\x9D             INNER(3, 3, DIAGRAM_QUOTED);
{STEREOTYPE}                                  INNER(2, 2, DIAGRAM_STEREOTYPE);
}

<PLANTUML_REST>{
"/'"([^'\r\n]|"'"+[^'/\r\n])*"'"+"/"          ;
"'"{REST}                                     ;
{COLOUR}|"[["[^\]\r\n]*"]]"|"$"{WORD}         ;
{S}x/-                                        ;
{S}begin/{S}*[\r\n]                           BEGIN_LINE(); return DIAGRAM_OPEN;
{SHAFT}">"(o{S})?                             return DIAGRAM_ARROW;
"<"{SHAFT}                                    return DIAGRAM_BACK_ARROW;
"."+({DIRECTION}"."+)?">"?|"<."+|"--"+        return DIAGRAM_TIE;
"=="+{P_NAME}"=="+                            return DIAGRAM_BAR;
{P_NAME}                                      return DIAGRAM_NAME;
":"([^\r\n]|\\{NEWLINE})*                     INNER(1, 0, DIAGRAM_TEXT);
}

<MERMAID_REST>{
"%%"{REST}|":::"[-a-z0-9_]*[a-z0-9_]          ;
"[["(fork|join|choice)"]]"                    INNER(2, 2, DIAGRAM_STEREOTYPE);
-+">"                                         return DIAGRAM_ARROW;
{M_NAME}                                      return DIAGRAM_NAME;
":"([^:\r\n]{REST})?                          line_reader_drop_comment(yyextra); INNER(1, 0, DIAGRAM_TEXT);
}

<NOTE_HEAD>{
{S}+|{COLOUR}|{STEREOTYPE}                    ;
(left|right|top|bottom)({S}+of)?              ;
(on|of){S}+link|(left|right|top|bottom){S}+of{S}+link  return DIAGRAM_LINK;
as                                            return DIAGRAM_AS;
{QUOTED}                                      BEGIN_REST(); INNER(1, 1, DIAGRAM_QUOTED);
[^-:#<" \t\f\v\r\n]+                          return DIAGRAM_NAME;
":"{REST}                                     BEGIN_REST(); INNER(1, 0, DIAGRAM_TEXT);
{NEWLINE}                                     yyextra->body = yyextra->token.end; BEGIN(NOTE_BODY);
}

<NOTE_BODY>{
{S}*end{S}*note{S}*/[\r\n]                    BEGIN_REST(); line_reader_take_body(yyextra); return DIAGRAM_TEXT;
[^\r\n]+|{NEWLINE}                            ;
}

<BLOCK>{
{S}*end{S}*(header|footer|title|legend){S}*   BEGIN_LINE();
[^\r\n]+|{NEWLINE}                            ;
}

<STYLE>"</style>"                             BEGIN_LINE();
<COMMENT>"'/"                                 BEGIN_LINE();
<BRACES>"{"                                   yyextra->depth++;
<BRACES>"}"                                   if (--yyextra->depth == 0) BEGIN_LINE();
<STYLE,COMMENT,BRACES>.|\n                    ;

<NOTE_BODY,BLOCK,STYLE,COMMENT,BRACES><<EOF>> BEGIN_LINE(); line_reader_report_unclosed(yyextra); return DIAGRAM_DIAGRAM_error;
<PLANTUML_REST,MERMAID_REST,NOTE_HEAD>.       return DIAGRAM_DIAGRAM_UNDEF;

%%
