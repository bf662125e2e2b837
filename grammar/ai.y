/* The grammar of .ai files. Its actions only build the syntax tree.
 *
 * Every item is followed by END, which compiler/syntax/layout.c has put in place of newlines and
 * semicolons; it has also balanced the braces. So each block recovers from an error in the same way:
 * the rest of the item is skipped, and the next one is read.
 *
 * Every keyword is a token, and `name` takes back those that are not reserved. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {ai_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type union
%define api.location.type {struct location}
%define parse.error custom
%define parse.lac full
%locations
%param {struct parser *parser}

%code requires {
#include "syntax/tree.h"
struct parser;
}

%code {
#include "syntax/build.h"
#include "syntax/parser.h"

/* Enough for SYNTAX_MAX_DEPTH levels of items, with as many of expressions inside. */
#define YYMAXDEPTH (SYNTAX_MAX_DEPTH * 20)

#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? location_span(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                       : (struct location){parser->source, YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

#define ITEM(...) parser_item(parser, (struct syntax_item){.kind = __VA_ARGS__})
#define ADD(block, item, location) parser_add(parser, block, item, location)
#define ONLY(item, location) ADD(EMPTY, item, location)
#define BRACES(block, open, close) parser_braces(block, location_span(open, close))
#define EMPTY ((struct syntax_block){0})
#define BINARY(op, left, right) syntax_new_binary(parser->arena, SYNTAX_OP_##op, left, right)
#define LITERAL(kind, value, location) syntax_new_literal(parser->arena, SYNTAX_EXPR_##kind, value, location)

static int yylex(YYSTYPE *value, struct location *location, struct parser *parser);
static void yyerror(const struct location *location, struct parser *parser, const char *message);
}

/* The order matters: compiler/syntax/parser.h names ranges of these. */
%token
  START_FILE  START_TEST_LINES  MISTAKE
  NAME "a name"  PATH "a dotted name"  NUMBER "a number"  STRING "a text in double quotes"
  OPEN_BRACE "{"  CLOSE_BRACE "}"  OPEN_PAREN "("  CLOSE_PAREN ")"
  BANG "!"  INCREMENT "++"  DECREMENT "--"
  ASSIGN "="  PLUS_ASSIGN "+="  MINUS_ASSIGN "-="  COMMA ","  COLON ":"  DOTS ".."  ARROW "->"
  QUESTION "?"  OR "||"  AND "&&"  BAR "|"  CARET "^"  AMPERSAND "&"  EQUAL "=="  NOT_EQUAL "!="
  LESS "<"  LESS_EQUAL "<="  GREATER ">"  GREATER_EQUAL ">="  SHIFT_LEFT "<<"  SHIFT_RIGHT ">>"
  PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  PERCENT "%"
  /* Reserved words */
  ELSE "else"  FALSE "false"  FOR "for"  IF "if"  IN "in"  RAISE "raise"  TRUE "true"
  UNTIL "until"
  /* Words that begin a node */
  CHECK "check"  COOLDOWN "cooldown"  DO "do"  FAILURE "failure"  INVERT "invert"
  PARALLEL "parallel"  RANDOM "random"  REACTIVE "reactive"  REPEAT "repeat"  RETRY "retry"
  RUNNING "running"  SELECTOR "selector"  SEQUENCE "sequence"  SUCCESS "success"
  TIMEOUT "timeout"  TRY "try"  VAR "var"  WAIT "wait"  WEIGHT "weight"  WHEN "when"
  /* Other keywords */
  ACTION "action"  AFTER "after"  AGENT "agent"  ALWAYS "always"  BUDGET "budget"  CALL "call"
  CALLS "calls"  CLOCK "clock"  COMMAND "command"  CONST "const"  COST "cost"  DEEP "deep"
  DEFER "defer"  DRAW "draw"  ENTER "enter"  ENUM "enum"  EVENT "event"  EVERY "every"
  EXIT "exit"  EXPECT "expect"  FAULT "fault"  FEEDS "feeds"  FINAL "final"  GIVES "gives"
  GOAL "goal"  HISTORY "history"  HTN "htn"  IDLE "idle"  IMPORT "import"  INBOX "inbox"
  INCLUDE "include"  INITIAL "initial"  INVARIANT "invariant"  LET "let"  LIMIT "limit"
  MACHINE "machine"  MEMORY "memory"  METHOD "method"  MOTIVE "motive"  NEEDS "needs"  NO "no"
  NOT "not"  ON "on"  OPTION "option"  PICK "pick"  PLANNER "planner"  POST "post"  QUEUE "queue"
  REENTER "reenter"  RUN "run"  SCORE "score"  SEED "seed"  SEND "send"  SENSOR "sensor"
  SET "set"  SOLVE "solve"  START "start"  STATE "state"  STATUS "status"  STEP "step"
  STICKY "sticky"  STOP "stop"  TASK "task"  TEST "test"  TICK "tick"  TREE "tree"
  UTILITY "utility"  WANT "want"
  END "the end of the line"

%type <struct syntax_name> name path string binding
%type <struct syntax_names> events targets
%type <struct syntax_expr *> expr atom guard debounce initializer count
%type <struct syntax_exprs> exprs arguments parenthesized
%type <struct syntax_type *> type
%type <enum syntax_operator> assignment
%type <struct syntax_item *>
  declaration setting member param var body_line entry_or_exit statement if_statement call
  state_line final history transition trigger node series if_node choice tree_line planner_line
  utility_line htn_line memory ranking feed condition candidate_line goal_line option_line step
  step_line effect method method_line test_line expectation
%type <struct syntax_block>
  declarations settings members params param_list body_lines statements block optional_block
  calls state_lines final_lines nodes node_block tree_lines choices planner_lines utility_lines
  htn_lines goal_lines step_lines option_lines effects feeds methods method_lines test_lines

%right "?" ":"
%left "||"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" "<=" ">" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence "!"

%%

input
  : START_FILE declarations      { parser->result = $2; }
  | START_TEST_LINES test_lines  { parser->result = $2; }

/* Declarations */

declaration
  : "agent" name                          { $$ = ITEM(SYNTAX_AGENT, .name = $2); }
  | "agent" name "{" settings "}"         { $$ = ITEM(SYNTAX_AGENT, .name = $2, .body = BRACES($4, @3, @5)); }
  | "import" string                       { $$ = ITEM(SYNTAX_IMPORT, .string = $2); }
  | "include" string                      { $$ = ITEM(SYNTAX_INCLUDE, .string = $2); }
  | "const" name "=" expr                 { $$ = ITEM(SYNTAX_CONST, .name = $2, .value = $4); }
  | "enum" name "{" members "}"           { $$ = ITEM(SYNTAX_ENUM, .name = $2, .body = BRACES($4, @3, @5)); }
  | var
  | "let" name params "=" expr            { $$ = ITEM(SYNTAX_LET, .name = $2, .params = $3, .value = $5); }
  | "sensor" name params ":" type binding { $$ = ITEM(SYNTAX_SENSOR, .name = $2, .params = $3, .type = $5, .string = $6); }
  | "command" name params binding         { $$ = ITEM(SYNTAX_COMMAND, .name = $2, .params = $3, .string = $4); }
  | "command" name params block           { $$ = ITEM(SYNTAX_COMMAND, .name = $2, .params = $3, .body = $4); }
  | "action" name params binding          { $$ = ITEM(SYNTAX_ACTION, .name = $2, .params = $3, .string = $4); }
  | "action" name params binding "{" body_lines "}"
      { $$ = ITEM(SYNTAX_ACTION, .name = $2, .params = $3, .string = $4, .body = BRACES($6, @5, @7)); }
  | "event" name params                   { $$ = ITEM(SYNTAX_EVENT, .name = $2, .params = $3); }
  | "on" events guard block               { $$ = ITEM(SYNTAX_HANDLER, .events = $2, .guard = $3, .body = $4); }
  | "machine" name params "{" state_lines "}"
      { $$ = ITEM(SYNTAX_MACHINE, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "tree" name params "{" tree_lines "}"
      { $$ = ITEM(SYNTAX_TREE, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "planner" name params "{" planner_lines "}"
      { $$ = ITEM(SYNTAX_PLANNER, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "utility" name params "{" utility_lines "}"
      { $$ = ITEM(SYNTAX_UTILITY, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "htn" name params "{" htn_lines "}"
      { $$ = ITEM(SYNTAX_HTN, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "invariant" string expr               { $$ = ITEM(SYNTAX_INVARIANT, .string = $2, .value = $3); }
  | "test" string "{" test_lines "}"      { $$ = ITEM(SYNTAX_TEST, .string = $2, .body = BRACES($4, @3, @5)); }

setting
  : "inbox" expr    { $$ = ITEM(SYNTAX_INBOX, .value = $2); }
  | "queue" expr    { $$ = ITEM(SYNTAX_QUEUE, .value = $2); }
  | "limit" expr    { $$ = ITEM(SYNTAX_LIMIT, .value = $2); }
  | "clock" string  { $$ = ITEM(SYNTAX_CLOCK, .string = $2); }

member: name  { $$ = ITEM(SYNTAX_MEMBER, .name = $1); }
member_end: END | "," | "," END

var: "var" name ":" type initializer  { $$ = ITEM(SYNTAX_VAR, .name = $2, .type = $4, .value = $5); }

initializer: %empty { $$ = NULL; } | "=" expr { $$ = $2; }
binding: %empty { $$ = (struct syntax_name){0}; } | "=" string { $$ = $2; }

params
  : %empty              { $$ = EMPTY; }
  | "(" ")"             { $$ = EMPTY; }
  | "(" param_list ")"  { $$ = $2; }

param_list: param { $$ = ONLY($1, @1); } | param_list "," param { $$ = ADD($1, $3, @3); }
param: name ":" type  { $$ = ITEM(SYNTAX_PARAM, .name = $1, .type = $3); }

type
  : expr            { $$ = parser_named_type(parser, $1); }
  | expr ".." expr  { $$ = syntax_new_range_type(parser->arena, $1, $3); }
  | string          { $$ = syntax_new_named_type(parser->arena, $1); $$->kind = SYNTAX_TYPE_C; }

body_line
  : var
  | entry_or_exit
  | "run" node  { $$ = ITEM(SYNTAX_RUN, .body = ONLY($2, @2)); }

entry_or_exit
  : "enter" block  { $$ = ITEM(SYNTAX_ENTER, .body = $2); }
  | "exit" block   { $$ = ITEM(SYNTAX_EXIT, .body = $2); }

/* Statements */

block: "{" statements "}"  { $$ = BRACES($2, @1, @3); }
optional_block: %empty { $$ = EMPTY; } | block

statement
  : name assignment expr    { $$ = ITEM(SYNTAX_ASSIGN, .name = $1, .op = $2, .value = $3); }
  | name "++"               { $$ = parser_step(parser, $1, SYNTAX_OP_ADD, @2); }
  | name "--"               { $$ = parser_step(parser, $1, SYNTAX_OP_SUBTRACT, @2); }
  | "raise" name arguments  { $$ = ITEM(SYNTAX_RAISE, .name = $2, .arguments = $3); }
  | call
  | if_statement

assignment
  : "="   { $$ = SYNTAX_OP_NONE; }
  | "+="  { $$ = SYNTAX_OP_ADD; }
  | "-="  { $$ = SYNTAX_OP_SUBTRACT; }

if_statement
  : "if" expr block                      { $$ = ITEM(SYNTAX_IF, .value = $2, .body = $3); }
  | "if" expr block "else" block         { $$ = ITEM(SYNTAX_IF, .value = $2, .body = $3, .otherwise = $5); }
  | "if" expr block "else" if_statement  { $$ = ITEM(SYNTAX_IF, .value = $2, .body = $3, .otherwise = ONLY($5, @5)); }

call: name arguments  { $$ = ITEM(SYNTAX_CALL, .name = $1, .arguments = $2); }
calls: call { $$ = ONLY($1, @1); } | calls "," call { $$ = ADD($1, $3, @3); }

/* Machines */

state_line
  : body_line
  | "state" name                         { $$ = ITEM(SYNTAX_STATE, .name = $2); }
  | "state" name "{" state_lines "}"     { $$ = ITEM(SYNTAX_STATE, .name = $2, .body = BRACES($4, @3, @5)); }
  | "parallel" name "{" state_lines "}"  { $$ = ITEM(SYNTAX_PARALLEL, .name = $2, .body = BRACES($4, @3, @5)); }
  | final
  | final "{" final_lines "}"            { $$ = $1; $$->body = BRACES($3, @2, @4); }
  | history
  | history "->" targets optional_block  { $$ = $1; $$->targets = $3; $$->body = $4; }
  | "initial" targets optional_block     { $$ = ITEM(SYNTAX_INITIAL, .targets = $2, .body = $3); }
  | "tick" block                         { $$ = ITEM(SYNTAX_TICK, .body = $2); }
  | "every" expr block                   { $$ = ITEM(SYNTAX_EVERY, .value = $2, .body = $3); }
  | "defer" events                       { $$ = ITEM(SYNTAX_DEFER, .events = $2); }
  | transition optional_block            { $$ = $1; $$->body = $2; }

final
  : "final" name            { $$ = ITEM(SYNTAX_FINAL, .name = $2); }
  | "final" "failure" name  { $$ = ITEM(SYNTAX_FINAL, .name = $3, .modifier = SYNTAX_MOD_FAILURE); }

history
  : "history" name         { $$ = ITEM(SYNTAX_HISTORY, .name = $2); }
  | "deep" "history" name  { $$ = ITEM(SYNTAX_HISTORY, .name = $3, .modifier = SYNTAX_MOD_DEEP); }

transition
  : trigger guard                         { $$ = $1; $$->guard = $2; }
  | trigger guard "->" targets            { $$ = $1; $$->guard = $2; $$->targets = $4; }
  | trigger guard "->" "reenter" targets  { $$ = $1; $$->guard = $2; $$->targets = $5; $$->modifier = SYNTAX_MOD_REENTER; }

trigger
  : "on" events           { $$ = parser_on(parser, $2); }
  | "when" expr debounce  { $$ = ITEM(SYNTAX_WHEN, .value = $2, .duration = $3); }
  | "after" expr          { $$ = ITEM(SYNTAX_AFTER, .value = $2); }
  | "always"              { $$ = ITEM(SYNTAX_ALWAYS); }

guard: %empty { $$ = NULL; } | "if" expr { $$ = $2; }
debounce: %empty { $$ = NULL; } | "for" expr { $$ = $2; }

events
  : name             { $$ = (struct syntax_names){0}; VECTOR_PUSH(parser->arena, &$$, $1); }
  | events "," name  { $$ = $1; VECTOR_PUSH(parser->arena, &$$, $3); }

targets
  : path              { $$ = (struct syntax_names){0}; VECTOR_PUSH(parser->arena, &$$, $1); }
  | targets "," path  { $$ = $1; VECTOR_PUSH(parser->arena, &$$, $3); }

/* Nodes */

node_block: "{" nodes "}"  { $$ = BRACES($2, @1, @3); }

node
  : plain_word arguments              { $$ = ITEM(SYNTAX_NODE_CALL, .name = parser_name(parser, @1), .arguments = $2); }
  | "check" expr                      { $$ = ITEM(SYNTAX_NODE_CHECK, .value = $2); }
  | "do" block                        { $$ = ITEM(SYNTAX_NODE_DO, .body = $2); }
  | "wait" expr                       { $$ = ITEM(SYNTAX_NODE_WAIT, .value = $2); }
  | "wait" "until" expr debounce      { $$ = ITEM(SYNTAX_NODE_WAIT_UNTIL, .value = $3, .duration = $4); }
  | "wait" "on" events guard          { $$ = ITEM(SYNTAX_NODE_WAIT_ON, .events = $3, .guard = $4); }
  | "success"                         { $$ = ITEM(SYNTAX_NODE_SUCCESS); }
  | "failure"                         { $$ = ITEM(SYNTAX_NODE_FAILURE); }
  | "running"                         { $$ = ITEM(SYNTAX_NODE_RUNNING); }
  | series
  | "reactive" series                 { $$ = $2; $$->modifier = SYNTAX_MOD_REACTIVE; }
  | "parallel" expr node_block        { $$ = parser_parallel(parser, $2); $$->body = $3; }
  | "random" "{" choices "}"          { $$ = ITEM(SYNTAX_NODE_RANDOM, .body = BRACES($3, @2, @4)); }
  | "when" expr node_block            { $$ = ITEM(SYNTAX_NODE_WHEN, .value = $2, .body = $3); }
  | "when" expr "until" expr debounce node_block
      { $$ = ITEM(SYNTAX_NODE_WHEN, .value = $2, .guard = $4, .duration = $5, .body = $6); }
  | if_node
  | "invert" node_block               { $$ = ITEM(SYNTAX_NODE_INVERT, .body = $2); }
  | "try" node_block                  { $$ = ITEM(SYNTAX_NODE_TRY, .body = $2); }
  | "repeat" count node_block         { $$ = ITEM(SYNTAX_NODE_REPEAT, .value = $2, .body = $3); }
  | "retry" count node_block          { $$ = ITEM(SYNTAX_NODE_RETRY, .value = $2, .body = $3); }
  | "timeout" expr node_block         { $$ = ITEM(SYNTAX_NODE_TIMEOUT, .value = $2, .body = $3); }
  | "cooldown" expr node_block        { $$ = ITEM(SYNTAX_NODE_COOLDOWN, .value = $2, .body = $3); }

series
  : "sequence" node_block  { $$ = ITEM(SYNTAX_NODE_SEQUENCE, .body = $2); }
  | "selector" node_block  { $$ = ITEM(SYNTAX_NODE_SELECTOR, .body = $2); }

if_node
  : "if" expr node_block                    { $$ = ITEM(SYNTAX_NODE_IF, .value = $2, .body = $3); }
  | "if" expr node_block "else" node_block  { $$ = ITEM(SYNTAX_NODE_IF, .value = $2, .body = $3, .otherwise = $5); }
  | "if" expr node_block "else" if_node     { $$ = ITEM(SYNTAX_NODE_IF, .value = $2, .body = $3, .otherwise = ONLY($5, @5)); }

count: %empty { $$ = NULL; } | expr
choice: node | "weight" expr node_block { $$ = ITEM(SYNTAX_NODE_WEIGHT, .value = $2, .body = $3); }
tree_line: node | var

/* Planners, utilities and HTNs */

planner_line
  : var | step | ranking | memory
  | "goal" name params "{" goal_lines "}"
      { $$ = ITEM(SYNTAX_GOAL, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "solve" name   { $$ = parser_solve(parser, $2); }
  | "budget" expr  { $$ = ITEM(SYNTAX_BUDGET, .value = $2); }

utility_line
  : var | ranking
  | "option" name params  { $$ = ITEM(SYNTAX_OPTION, .name = $2, .params = $3); }
  | "option" name params "{" option_lines "}"
      { $$ = ITEM(SYNTAX_OPTION, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "pick" name count     { $$ = parser_pick(parser, $2, $3); }
  | "every" expr          { $$ = ITEM(SYNTAX_PERIOD, .value = $2); }

htn_line
  : var | step | memory
  | "task" name params "{" methods "}"
      { $$ = ITEM(SYNTAX_TASK, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }
  | "limit" expr  { $$ = ITEM(SYNTAX_LIMIT, .value = $2); }

memory: "memory" expr  { $$ = ITEM(SYNTAX_MEMORY, .value = $2); }

ranking
  : "sticky" expr                { $$ = ITEM(SYNTAX_STICKY, .value = $2); }
  | "motive" name "{" feeds "}"  { $$ = ITEM(SYNTAX_MOTIVE, .name = $2, .body = BRACES($4, @3, @5)); }

feed: "feeds" name expr  { $$ = ITEM(SYNTAX_FEEDS, .name = $2, .value = $3); }

condition: "when" expr  { $$ = ITEM(SYNTAX_CONDITION, .value = $2); }
candidate_line: condition | "score" expr { $$ = ITEM(SYNTAX_SCORE, .value = $2); }
goal_line: candidate_line | "want" exprs { $$ = ITEM(SYNTAX_WANT, .arguments = $2); }
option_line: candidate_line | body_line

step
  : "step" name params  { $$ = ITEM(SYNTAX_STEP, .name = $2, .params = $3); }
  | "step" name params "{" step_lines "}"
      { $$ = ITEM(SYNTAX_STEP, .name = $2, .params = $3, .body = BRACES($5, @4, @6)); }

step_line
  : body_line
  | "needs" exprs    { $$ = ITEM(SYNTAX_NEEDS, .arguments = $2); }
  | "gives" effects  { $$ = ITEM(SYNTAX_GIVES, .body = $2); }
  | "cost" expr      { $$ = ITEM(SYNTAX_COST, .value = $2); }
  | "cooldown" expr  { $$ = ITEM(SYNTAX_COOLDOWN, .value = $2); }

effects: effect { $$ = ONLY($1, @1); } | effects "," effect { $$ = ADD($1, $3, @3); }

effect
  : call                  { $$ = parser_effect($1, SYNTAX_MOD_SHORT, SYNTAX_OP_NONE, LITERAL(BOOL, true, @$)); }
  | "!" call              { $$ = parser_effect($2, SYNTAX_MOD_SHORT, SYNTAX_OP_NONE, LITERAL(BOOL, false, @$)); }
  | call assignment expr  { $$ = parser_effect($1, SYNTAX_MOD_NONE, $2, $3); }

method
  : "method" "{" method_lines "}"       { $$ = ITEM(SYNTAX_METHOD, .body = BRACES($3, @2, @4)); }
  | "method" name "{" method_lines "}"  { $$ = ITEM(SYNTAX_METHOD, .name = $2, .body = BRACES($4, @3, @5)); }

method_line: condition | "do" calls { $$ = ITEM(SYNTAX_SUBTASKS, .body = $2); }

/* Tests */

test_line
  : "seed" expr                    { $$ = ITEM(SYNTAX_TEST_SEED, .value = $2); }
  | "clock" expr                   { $$ = ITEM(SYNTAX_TEST_CLOCK, .value = $2); }
  | "draw" exprs                   { $$ = ITEM(SYNTAX_TEST_DRAW, .arguments = $2); }
  | "set" path arguments "=" expr  { $$ = ITEM(SYNTAX_TEST_SET, .name = $2, .arguments = $3, .value = $5); }
  | "after" "call" expr "set" path arguments "=" expr
      { $$ = ITEM(SYNTAX_TEST_SET, .duration = $3, .name = $5, .arguments = $6, .value = $8); }
  | "start"                        { $$ = ITEM(SYNTAX_TEST_START); }
  | "stop"                         { $$ = ITEM(SYNTAX_TEST_STOP); }
  | "send" name arguments          { $$ = ITEM(SYNTAX_TEST_SEND, .name = $2, .arguments = $3); }
  | "post" name arguments          { $$ = ITEM(SYNTAX_TEST_POST, .name = $2, .arguments = $3); }
  | "tick"                         { $$ = ITEM(SYNTAX_TEST_TICK); }
  | "tick" expr debounce           { $$ = ITEM(SYNTAX_TEST_TICK, .value = $2, .duration = $3); }
  | "wait" expr                    { $$ = ITEM(SYNTAX_TEST_WAIT, .value = $2); }
  | "expect" expectation           { $$ = $2; }

expectation
  : expr                            { $$ = parser_expect(parser, $1); }
  | "calls" calls                   { $$ = ITEM(SYNTAX_EXPECT_CALLS, .body = $2); }
  | "no" "calls"                    { $$ = ITEM(SYNTAX_EXPECT_CALLS); }
  | "running" path arguments        { $$ = ITEM(SYNTAX_EXPECT_RUNNING, .name = $2, .arguments = $3); }
  | "not" "running" path arguments  { $$ = ITEM(SYNTAX_EXPECT_RUNNING, .name = $3, .arguments = $4, .modifier = SYNTAX_MOD_NOT); }
  | "status" name                   { $$ = ITEM(SYNTAX_EXPECT_STATUS, .name = $2); }
  | "idle" atom                     { $$ = parser_expect_idle(parser, $2); }
  | "fault" name                    { $$ = ITEM(SYNTAX_EXPECT_FAULT, .name = $2); }
  | "no" "fault"                    { $$ = ITEM(SYNTAX_EXPECT_FAULT, .modifier = SYNTAX_MOD_NOT); }

/* Expressions */

expr
  : atom
  | "(" expr ")"            { $$ = $2; $$->is_parenthesized = true; $$->location = @$; }
  | "!" expr                { $$ = syntax_new_unary(parser->arena, SYNTAX_OP_NOT, $2, @$); }
  | "-" expr %prec "!"      { $$ = syntax_new_unary(parser->arena, SYNTAX_OP_NEGATE, $2, @$); }
  | expr "?" expr ":" expr  { $$ = syntax_new_conditional(parser->arena, $1, $3, $5); }
  | expr "||" expr          { $$ = BINARY(OR, $1, $3); }
  | expr "&&" expr          { $$ = BINARY(AND, $1, $3); }
  | expr "|" expr           { $$ = BINARY(BIT_OR, $1, $3); }
  | expr "^" expr           { $$ = BINARY(BIT_XOR, $1, $3); }
  | expr "&" expr           { $$ = BINARY(BIT_AND, $1, $3); }
  | expr "==" expr          { $$ = BINARY(EQUAL, $1, $3); }
  | expr "!=" expr          { $$ = BINARY(NOT_EQUAL, $1, $3); }
  | expr "<" expr           { $$ = BINARY(LESS, $1, $3); }
  | expr "<=" expr          { $$ = BINARY(LESS_EQUAL, $1, $3); }
  | expr ">" expr           { $$ = BINARY(GREATER, $1, $3); }
  | expr ">=" expr          { $$ = BINARY(GREATER_EQUAL, $1, $3); }
  | expr "<<" expr          { $$ = BINARY(SHIFT_LEFT, $1, $3); }
  | expr ">>" expr          { $$ = BINARY(SHIFT_RIGHT, $1, $3); }
  | expr "+" expr           { $$ = BINARY(ADD, $1, $3); }
  | expr "-" expr           { $$ = BINARY(SUBTRACT, $1, $3); }
  | expr "*" expr           { $$ = BINARY(MULTIPLY, $1, $3); }
  | expr "/" expr           { $$ = BINARY(DIVIDE, $1, $3); }
  | expr "%" expr           { $$ = BINARY(REMAINDER, $1, $3); }

atom
  : NUMBER                    { $$ = parser_number(parser, @1); }
  | "true"                    { $$ = LITERAL(BOOL, true, @1); }
  | "false"                   { $$ = LITERAL(BOOL, false, @1); }
  | path                      { $$ = syntax_new_name(parser->arena, $1); }
  | name parenthesized        { $$ = syntax_new_call(parser->arena, $1, $2, @$); }
  | "in" "(" path ")"         { $$ = parser_in(parser, @1, $3, @$); }

exprs
  : expr            { $$ = (struct syntax_exprs){0}; VECTOR_PUSH(parser->arena, &$$, $1); }
  | exprs "," expr  { $$ = $1; VECTOR_PUSH(parser->arena, &$$, $3); }

parenthesized: "(" ")" { $$ = (struct syntax_exprs){0}; } | "(" exprs ")" { $$ = $2; }
arguments: %empty { $$ = (struct syntax_exprs){0}; } | parenthesized

/* Names */

string: STRING  { $$ = parser_string(parser, @1); }
path: name | PATH { $$ = parser_name(parser, @1); }
name: word  { $$ = parser_name(parser, @1); }

word
  : plain_word
  | "check" | "cooldown" | "do" | "failure" | "invert" | "parallel" | "random" | "reactive"
  | "repeat" | "retry" | "running" | "selector" | "sequence" | "success" | "timeout" | "try"
  | "var" | "wait" | "weight" | "when"

plain_word
  : NAME
  | "action" | "after" | "agent" | "always" | "budget" | "call" | "calls" | "clock" | "command"
  | "const" | "cost" | "deep" | "defer" | "draw" | "enter" | "enum" | "event" | "every" | "exit"
  | "expect" | "fault" | "feeds" | "final" | "gives" | "goal" | "history" | "htn" | "idle"
  | "import" | "inbox" | "include" | "initial" | "invariant" | "let" | "limit" | "machine"
  | "memory" | "method" | "motive" | "needs" | "no" | "not" | "on" | "option" | "pick" | "planner"
  | "post" | "queue" | "reenter" | "run" | "score" | "seed" | "send" | "sensor" | "set" | "solve"
  | "start" | "state" | "status" | "step" | "sticky" | "stop" | "task" | "test" | "tick" | "tree"
  | "utility" | "want"

/* The contents of each kind of block */

declarations: %empty { $$ = EMPTY; } | declarations skipped
  | declarations declaration END { $$ = ADD($1, $2, @2); }
settings: %empty { $$ = EMPTY; } | settings skipped
  | settings setting END { $$ = ADD($1, $2, @2); }
members: %empty { $$ = EMPTY; } | members skipped
  | members member member_end { $$ = ADD($1, $2, @2); }
body_lines: %empty { $$ = EMPTY; } | body_lines skipped
  | body_lines body_line END { $$ = ADD($1, $2, @2); }
statements: %empty { $$ = EMPTY; } | statements skipped
  | statements statement END { $$ = ADD($1, $2, @2); }
state_lines: %empty { $$ = EMPTY; } | state_lines skipped
  | state_lines state_line END { $$ = ADD($1, $2, @2); }
final_lines: %empty { $$ = EMPTY; } | final_lines skipped
  | final_lines entry_or_exit END { $$ = ADD($1, $2, @2); }
nodes: %empty { $$ = EMPTY; } | nodes skipped
  | nodes node END { $$ = ADD($1, $2, @2); }
tree_lines: %empty { $$ = EMPTY; } | tree_lines skipped
  | tree_lines tree_line END { $$ = ADD($1, $2, @2); }
choices: %empty { $$ = EMPTY; } | choices skipped
  | choices choice END { $$ = ADD($1, $2, @2); }
planner_lines: %empty { $$ = EMPTY; } | planner_lines skipped
  | planner_lines planner_line END { $$ = ADD($1, $2, @2); }
utility_lines: %empty { $$ = EMPTY; } | utility_lines skipped
  | utility_lines utility_line END { $$ = ADD($1, $2, @2); }
htn_lines: %empty { $$ = EMPTY; } | htn_lines skipped
  | htn_lines htn_line END { $$ = ADD($1, $2, @2); }
goal_lines: %empty { $$ = EMPTY; } | goal_lines skipped
  | goal_lines goal_line END { $$ = ADD($1, $2, @2); }
step_lines: %empty { $$ = EMPTY; } | step_lines skipped
  | step_lines step_line END { $$ = ADD($1, $2, @2); }
option_lines: %empty { $$ = EMPTY; } | option_lines skipped
  | option_lines option_line END { $$ = ADD($1, $2, @2); }
feeds: %empty { $$ = EMPTY; } | feeds skipped
  | feeds feed END { $$ = ADD($1, $2, @2); }
methods: %empty { $$ = EMPTY; } | methods skipped
  | methods method END { $$ = ADD($1, $2, @2); }
method_lines: %empty { $$ = EMPTY; } | method_lines skipped
  | method_lines method_line END { $$ = ADD($1, $2, @2); }
test_lines: %empty { $$ = EMPTY; } | test_lines skipped
  | test_lines test_line END { $$ = ADD($1, $2, @2); }

skipped: error END  { yyerrok; }

%%

static int yylex(YYSTYPE *value, struct location *location, struct parser *parser) {
    return (int)parser_next_token(parser, location);
}

static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    struct token_set expected = {0};
    const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        expected.has[symbols[i]] = true;
    parser_explain(parser, &expected);
    parser_skip_item(parser);
    return 0;
}

/* Only a full stack ends up here. */
static void yyerror(const struct location *location, struct parser *parser, const char *message) {
    syntax_report_too_deep(parser->diagnostics, *location);
}

const char *token_text(enum ai_tokentype kind) {
    return yysymbol_name((yysymbol_kind_t)kind);
}
