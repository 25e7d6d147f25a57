// What the compiler says, and where.

#include "cpp/catch.h"
#include "cpp/support.h"

namespace asm_blox {
namespace {

// Each diagnostic as "SEVERITY `TEXT OF ITS SPAN`: MESSAGE".
std::string said_about(const std::string& text, const CompileContext& context = {}) {
  std::string result;
  for (const Diagnostic& each : compile_cell(text, CellId(0), context).diagnostics) {
    result += concat(each.severity == Severity::kError ? "error `" : "warning `",
                     encode_utf8(each.span.in(decode_utf8(text))), "`: ", each.message, "\n");
  }
  return result;
}

TEST_CASE("A diagnostic has an exact span, and says how to mend the mistake") {
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"(cosnt 1)", "error `cosnt`", "did you mean \"const\"?"},
      {"(sen", "error `sen`", "did you mean \"send\"?"},
      {"(se", "error `se`", "did you mean \"set\" or \"send\"?"},
      {"(modu", "error `modu`", "did you mean \"module\"?"},
      {"(send dwon)", "error `dwon`", "did you mean \"down\"?"},
      {"(const)", "error `const`", "(const N)"},
      {"(const 1 2)", "error `2`", "no further argument"},
      {"(add 1)", "error `1`", "try (const 1)"},
      {"(add up)", "error `up`", "try (up)"},
      {"(add x)", "error `x`", "no variables"},
      {"(pop)", "error `pop`", "did you mean \"drop\"?"},
      {"(loop (br-if 0))", "error `br-if`", "did you mean \"br_if\"?"},
      {"(const 'a')", "error `'`", "?a"},
      {"(const +5)", "error `+`", "no sign"},
      {"(const 1000)", "error `1000`", "-999..999"},
      {"(const -1000)", "error `-1000`", "-999..999"},
      {"(const -)", "warning `-`", "counts as 0"},
      {"(const ?\\q)", "error `?\\q`", "?\\n"},
      {"(nop) x", "warning `x`", "ignored"},
      {"(nop", "error `(`", "never closed"},
      {"(nop))", "error `)`", "closes nothing"},
      {"()", "error `()`", "empty form"},
      {"(br 0)", "error `0`", "inside a block or a loop"},
      {"(loop (block\n(drop (br 0))))", "error `0`", "1 (block) or 2 (loop)"},
      {"nop", "error `nop`", "Code starts with \"(\""},
      {"(module stak)", "error `stak`", "did you mean \"stack\"?"},
      {"(module heap :size)", "error `:size`", "write :size N"},
      {"(module heap\n:data 1)", "error `1`", ":data [N ...]"},
      {"(module heap\n:sise 1)", "warning `:sise`", "did you mean \":size\"?"},
      {"(module stack\n:input-port up)", "error `stack`", ":output-port DIR"},
      {"(module heap\n:read-port up\n:peek-port UP)", "error `UP`", ":read-port already shows"},
      {"apiVersion: v1\nkind: heap\nspec:\n size: 3", "error `heap`", "did you mean \"Heap\"?"},
  };
  for (const auto& [text, place, advice] : mistakes) {
    CHECK_THAT(said_about(text), Contains(place) && Contains(advice));
  }
}

TEST_CASE("Lines and columns count code points, and every cell is reported") {
  BoardText text;
  text[CellId(2)] = "; \u00e9\n(const ?\u00e9) (x)";
  text[CellId(9)] = "(y) (z)";
  const Diagnostics found = compile_board(text, {}).diagnostics;
  REQUIRE(found.size() == 3);
  CHECK(found[0].place.line == 1);
  CHECK(found[0].place.column == 12);
  CHECK(found[2].cell.index() == 9);
}

TEST_CASE("Broken UTF-8 is replaced, and the text after it is kept") {
  CHECK(decode_utf8("\xEF\xBB\xBF\u00e9\U0001F600") == U"\uFEFF\u00e9\U0001F600");
  CHECK(decode_utf8("a\xFFz\xE2\x94") == U"a\uFFFDz\uFFFD\uFFFD");
  for (const char* bytes : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) CHECK(!is_utf8(bytes));
}

TEST_CASE("An invisible character is named, in place of the mistakes that it causes") {
  const std::string advice = "; delete it, or type a plain space\n";
  const std::string no_break = "`: Invisible character U+00A0 NO-BREAK SPACE" + advice;
  CHECK(said_about("(const\u00a01)") == "error `\u00a0" + no_break);
  CHECK(said_about("\u00a0\u00a0(nop)") == "error `\u00a0\u00a0" + no_break);
  CHECK(said_about("(module heap\n:size\u00a03)") == "error `\u00a0" + no_break);
  CHECK(said_about("(n\u200bop)") ==
        "error `\u200b`: Invisible character U+200B ZERO WIDTH SPACE" + advice);
  CHECK(said_about("(const ?\u00a0) ;\u00a0").empty());
  CHECK(quote("a\ufeff") == "\"a<U+FEFF ZERO WIDTH NO-BREAK SPACE>\"");
}

TEST_CASE("A module takes the values that 0.4.1 took") {
  const auto heap = [](const std::string& text) {
    INFO(text);
    CHECK(said_about(text).empty());
    return compile_cell(text, CellId(0), {}).module.value_or(ModuleSpec());
  };
  const std::string yaml = "apiVersion: v1\nkind: Heap\nspec:\n ";
  CHECK(heap("(module heap\n:data \"Hi ;)\")").data == Values{'H', 'i', ' ', ';', ')'});
  CHECK(heap("(module heap\n:data \"\\n\\\"\\\\\")").data == Values{'\n', '"', '\\'});
  CHECK(heap("(module heap\n:data [#x-1f #b11])").data == Values{-31, 3});
  CHECK(heap(yaml + "data: abC").data == Values{'a', 'b', 'C'});
  CHECK(heap(yaml + "data: '12'").data == Values{'1', '2'});
  CHECK(heap("(module heap\n:size #x10)").size == 16);
  CHECK(heap(yaml + "size: 0x10").size == 16);
  CHECK(heap(yaml + "size: 5.0").size == 5);
  CHECK(said_about(yaml + "size: 1\n logLevel:") ==
        "warning `logLevel`: A heap ignores the unknown key \"logLevel\"\n");
  for (const char* wrong : {":data [1000 2]", ":data \"\u4e2d\"", ":data \"\\q\"", ":data abc",
                            ":size 5.5", ":size #xg", ":log-level"}) {
    CHECK_THAT(said_about(concat("(module heap\n", wrong, ")")), StartsWith("error"));
  }
}

TEST_CASE("The puzzle brings bans and warnings") {
  CompileContext puzzle{.inputs = {port_at("A", -1, 0)}, .lacks_editor = true};
  puzzle.bans.add(*find_named(kInstructionTable, "not"));
  CHECK_THAT(said_about("(NOT (up))", puzzle), Contains("error `NOT`: \"not\" is banned"));
  CHECK(said_about("(eqz (up))", puzzle).empty());
  CHECK_THAT(said_about("(module heap\n:set-port up)", puzzle), Contains("cannot read input A"));
  CHECK_THAT(said_about("(module controller\n:point-port up)", puzzle), Contains("no editor"));
}

TEST_CASE("A puzzle may ban a kind of module") {
  CompileContext puzzle;
  REQUIRE(puzzle.bans.add("heap"));
  REQUIRE(puzzle.bans.add("mul"));
  CHECK(!puzzle.bans.add("heep"));
  CHECK(puzzle.bans.names() == Names{"mul", "heap"});
  CHECK_THAT(unknown_ban("heep"), Contains("did you mean \"heap\"?"));
  CHECK(said_about("(module heap\n:size 1)", puzzle) ==
        "error `heap`: A heap is banned in this puzzle\n");
  CHECK_THAT(said_about("apiVersion: v1\nkind: Heap\nspec:\n size: 3", puzzle), Contains("banned"));
  CHECK(said_about("(module controller\n:point-port up)", puzzle).empty());
}

TEST_CASE("A damaged cell holds nothing") {
  CompileContext puzzle;
  puzzle.damaged[CellId(0)] = true;
  CHECK(said_about(" \n", puzzle).empty());
  CHECK_THAT(said_about("\n (nop)\n(nop)", puzzle),
             Contains("error `(nop)`: This cell is damaged"));
}

TEST_CASE("A fixed cell holds its given code, and is not scored") {
  CompileContext puzzle;
  puzzle.fixed[CellId(0)] = "(up)\n(mul (up))";
  REQUIRE(puzzle.bans.add("mul"));
  CHECK(said_about("(up)  \n(mul (up))\n", puzzle).empty());
  CHECK_THAT(said_about("(up)", puzzle), Contains("error `(up)`: This cell is fixed"));

  const Board board = board_of({{1, "(nop)"}}, puzzle);
  CHECK(board.cells[CellId(0)].program.size() == 3);
  CHECK(board.cells_in_use() == 1);
  CHECK(board.instruction_count() == 1);
  CHECK(with_fixed_cells({}, puzzle)[CellId(0)] == "(up)\n(mul (up))");
}

TEST_CASE("The limits of a cell") {
  const auto columns = [](int count) { return said_about(";" + repeated("\u00e9", count - 1)); };
  const auto lines = [](int count) { return said_about(repeated("(nop)\n", count)); };
  CHECK(columns(kTypedColumns).empty());
  CHECK_THAT(columns(kCellColumns), StartsWith("warning"));
  CHECK_THAT(columns(kCellColumns + 1), StartsWith("error"));
  CHECK(lines(kTypedLines).empty());
  CHECK_THAT(lines(kCellLines), StartsWith("warning"));
  CHECK_THAT(lines(kCellLines + 1), StartsWith("error"));
  CHECK(said_about("(const 999)\n(const -999)").empty());
  CHECK(said_about(concat("(module heap\n:size ", kModuleSize, ")")).empty());
  CHECK_THAT(said_about(concat("(module heap\n:size ", kModuleSize + 1, ")")),
             Contains("1 to 999"));
  CHECK_THAT(said_about(repeated("(", kFileBytes)), Contains("must fit"));
}

}  // namespace
}  // namespace asm_blox
