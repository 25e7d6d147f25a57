// What may be typed into a cell, and how a longer text is made to fit.

#include "lang/fit.h"

#include "cpp/catch.h"
#include "cpp/random_board.h"
#include "cpp/support.h"
#include "lang/misfit.h"

namespace asm_blox {
namespace {

// A "|" marks point.
std::string shown(Draft draft) { return encode_utf8(draft.text.insert(draft.point, U"|")); }

Draft draft_of(const std::string& marked) {
  Text text = decode_utf8(marked);
  const std::size_t point = text.find('|');
  return {text.erase(point, 1), point};
}

std::string fitted(const std::string& marked) {
  const std::optional<Draft> result = fit(draft_of(marked));
  return result ? shown(*result) : "refused";
}

// Types the keys one by one, and stops at the first that is refused.
std::optional<Draft> typed(const std::string& keys, const std::string& start = "|") {
  std::optional<Draft> draft = draft_of(start);
  for (char32_t key : decode_utf8(keys)) {
    if (!draft) break;
    draft->text.insert(draft->point++, 1, key);
    draft = fit(*draft);
  }
  return draft;
}

std::string after_typing(const std::string& keys, const std::string& start = "|") {
  const std::optional<Draft> draft = typed(keys, start);
  return draft ? shown(*draft) : "refused";
}

// What a text compiles to, without the places.
std::string meaning_of(const std::string& text) {
  const Cell cell = compile_cell(text, CellId(0), {});
  std::string meaning = concat(static_cast<int>(cell.kind), ":");
  for (const Instruction& each : cell.program) {
    meaning += concat(" ", each.info->name, each.operand, name_of(each.direction), each.target);
  }
  if (!cell.module) return meaning;
  for (const ModulePort& port : cell.module->ports)
    meaning += concat(port.key->name, name_of(port.direction));
  for (Value value : cell.module->data) meaning += concat(" ", value);
  return concat(meaning, "/", cell.module->size);
}

TEST_CASE("A line that grows too long is broken before a form, and typing goes on") {
  CHECK(after_typing("(send down (add (left) (up)))") == "(send down\n (add (left) (up)))|");
  CHECK(after_typing("(up) (send left (get 0))") == "(up)\n(send left (get 0))|");
  CHECK(after_typing("(send down (const 100))") == "(send down\n (const 100))|");
  CHECK(after_typing("(send right (left)) (nop)") == "(send right (left))\n(nop)|");
  CHECK(after_typing("(send right (const ?())") == "(send right\n (const ?())|");
  CHECK(after_typing("(module heap :data [10 20 30 40 50 60])") ==
        "(module heap :data\n [10 20 30 40 50\n  60])|");
}

TEST_CASE("Typing in the middle of a line pushes its end down") {
  CHECK(after_typing("(dup) ", "|(send down (up))") == "(dup) |\n (send down (up))");
  CHECK(after_typing("-10", "(const |) (send up)\n(nop)") == "(const -10|)\n(send up)\n(nop)");
}

TEST_CASE("A long comment goes on as a comment") {
  CHECK(after_typing("; add the two (inputs) and send them on") ==
        "; add the two\n; (inputs) and send\n; them on|");
  CHECK(after_typing(" ;; one two three four") == " ;; one two three\n ;; four|");
  CHECK(after_typing("(send down) ; the sum") == "(send down) ; the\n; sum|");
  CHECK(after_typing(";" + repeated("-", 20)) == ";" + repeated("-", 18) + "\n;--|");
}

TEST_CASE("Indentation gives way before a form is broken") {
  CHECK(fitted("(div (up)\n          (const 20))|") == "(div (up)\n        (const 20))|");
  CHECK(fitted("(const" + repeated(" ", 30) + "5)|") == "(const 5)|");
}

TEST_CASE("When the lines run out, blank ones go first, and then short ones are joined") {
  const std::string nine = repeated("(send right (left))\n", 9);
  CHECK(after_typing("\n", nine + "\n(up)|") == nine + "(up)\n|");
  CHECK(after_typing("\n(", nine + "(up)\n(add)|") == nine + "(up) (add)\n(|");
  CHECK(after_typing("\n(", nine + "(up)\n(add) ; sum|") == nine + "(up) (add) ; sum\n(|");
}

TEST_CASE("Only what cannot fit at all is refused") {
  // 41 of these are 205 characters, and a cell has 209.
  CHECK(typed(repeated("(nop) ", 40)));
  CHECK(fitted(repeated("(nop)\n", 42) + "|") == "refused");
  CHECK(fitted("(" + repeated("a", 20) + "|") == "refused");
  CHECK(fitted(repeated("(", kFileBytes) + "|") == "refused");
  CHECK(fitted(repeated("\n", 50'000) + "(nop)|") == repeated("\n", 10) + "(nop)|");
  const std::string full = repeated("(send right (left))\n", 10) + "(send right (left))";
  CHECK(meaning_of(encode_utf8(fit(draft_of(full + "\n|")).value_or(Draft()).text)) ==
        meaning_of(full));
}

TEST_CASE("A module in YAML keeps its meaning") {
  const std::string head = "apiVersion: v1\nkind: Heap\nspec:\n";
  CHECK(after_typing("  data: [1, 2, 3, 4, 5]", head + "|") ==
        head + "  data: [1, 2, 3,\n   4, 5]|");
  CHECK(meaning_of(head + "  data: [1, 2, 3,\n   4, 5]") ==
        meaning_of("(module heap :data\n[1 2 3 4 5])"));
}

TEST_CASE("Any cell can be typed or yanked as one line, and means the same") {
  int cells = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    for (const std::string& text : RandomBoard(seed).text) {
      if (!text.starts_with('(') || text.find(';') != std::string::npos) continue;
      std::string line = text;
      std::replace(line.begin(), line.end(), '\n', ' ');
      INFO(line);
      for (const std::optional<Draft>& draft : {typed(line), fit(draft_of(line + "|"))}) {
        const Text result = draft.value_or(Draft()).text;
        CHECK(!misfit(U"", result));
        CHECK(meaning_of(encode_utf8(result)) == meaning_of(text));
      }
      ++cells;
    }
  }
  CHECK(cells > 30);
}

TEST_CASE("A misfit names its cause and its place") {
  const auto reason = [](const std::string& old, const std::string& text) {
    const std::optional<Misfit> found = misfit(decode_utf8(old), decode_utf8(text));
    return found ? concat(found->offset, found->is_size ? " size: " : ": ", found->message) : "";
  };
  CHECK(reason("", ";\u00e9\u03bb\u2192").empty());
  CHECK(reason("", "; \u4e2d") == "2: A cell cannot hold U+4E2D, which is not one column wide");
  CHECK_THAT(reason("", ";\u200b"), Contains("U+200B ZERO WIDTH SPACE"));
  CHECK_THAT(reason("", ";e\u0301"), Contains("U+0301"));
  CHECK_THAT(reason("", ";\u2502"), Contains("border"));
  CHECK(reason("", "\n" + repeated(";", 20)) ==
        "20 size: That does not fit: a line has 19 columns");
  CHECK(reason("", repeated(";\n", 11)) == "22 size: That does not fit: a cell has 11 lines");
  // What a file holds may stay, but not grow.
  CHECK(reason(";\u4e2d", "(nop) ;\u4e2d").empty());
  CHECK(reason(repeated(";", 20), repeated(";", 20) + "\n(nop)").empty());
  CHECK(!reason(repeated(";", 20), repeated(";", 21)).empty());
}

}  // namespace
}  // namespace asm_blox
