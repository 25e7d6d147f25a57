// The printer: how its layouts read, and that they keep the program and its comments.

#include "lang/printer.h"

#include "cpp/catch.h"
#include "cpp/random_board.h"
#include "cpp/support.h"
#include "judge/board_file.h"
#include "lang/reader.h"
#include "rules/random.h"

namespace asm_blox {
namespace {

// It takes a text of any size, unlike compile_cell.
Program program_in(const std::string& text) {
  Source source{CellId(), decode_utf8(text)};
  Program program = compile_code(source, Bans());
  REQUIRE(first_error(source.diagnostics) == nullptr);
  return program;
}

std::string meaning_of(const Program& program) {
  std::string meaning;
  for (const Instruction& each : program) {
    const auto operand = is_branch(each.opcode) ? static_cast<Value>(each.target) : each.operand;
    meaning += concat(each.info->name, " ", operand, " ", name_of(each.direction), "\n");
  }
  return meaning;
}

std::string meaning_of(const ModuleSpec& spec) {
  Names ports;
  for (const ModulePort& port : spec.ports) {
    ports.push_back(concat(port.key->name, " ", name_of(port.direction)));
  }
  // Only the ports of one key have an order that matters.
  std::stable_sort(ports.begin(), ports.end(), [](const std::string& a, const std::string& b) {
    return a.substr(0, a.find(' ')) < b.substr(0, b.find(' '));
  });
  std::string meaning = concat(info_of(spec.kind).name, " ", spec.size);
  for (const std::string& port : ports) meaning += " " + port;
  for (Value value : spec.data) meaning += concat(" ", value);
  return meaning;
}

// The meaning of a text, which must be one that a player can type.
std::string typed_meaning(const std::string& text) {
  INFO(text);
  Source source{CellId(), decode_utf8(text)};
  check_size(source);
  REQUIRE(source.diagnostics.empty());
  const Cell cell = compile_cell(text, CellId(), {});
  REQUIRE(cell.kind != CellKind::kInvalid);
  return cell.module ? meaning_of(*cell.module) : meaning_of(cell.program);
}

std::string comments_in(const std::string& text) {
  const Text cell = decode_utf8(text);
  std::string comments;
  for (const Token& token : read_tokens(cell)) {
    if (token.kind == Token::Kind::kComment) comments += encode_utf8(token.span.in(cell)) + "\n";
  }
  return comments;
}

// Code with blocks, loops, branches and nested forms, and a space between any two tokens.
class CodeWriter {
 public:
  CodeWriter(std::uint64_t seed, bool comments)
      : random_(Random().split(seed)), comments_(comments) {}

  std::string write(int most_forms) {
    for (left_ = random_.between(1, most_forms); left_ > 0;) add_form();
    return text_;
  }

 private:
  void add(const std::string& token) {
    text_ += token + " ";
    if (comments_ && random_.between(1, 25) == 1)
      text_ += concat("\n;", random_.between(0, 99), "\n");
    if (comments_ && random_.between(1, 25) == 1)
      text_ += concat("; ", random_.between(0, 99), "\n");
  }

  const InstructionInfo& pick_instruction() {
    const Names control = {"block", "loop", "br", "br_if"};
    if (random_.between(1, 5) <= 2)
      return *find_named(kInstructionTable, control[random_.between(0, 3)]);
    return kInstructionTable[random_.between(0, kInstructionTable.size() - 1)];
  }

  void add_form() {
    const InstructionInfo& info = pick_instruction();
    const int depth = random_.between(0, 3);
    const bool has_target = depth < std::ssize(open_) && is_group(open_.rbegin()[depth]);
    if (is_branch(info.opcode) && !has_target) return;
    --left_;
    add("(");
    add(std::string(info.name));
    if (info.operand == Operand::kDirection) {
      add(std::string(name_of(kDirections[depth])));
    } else if (info.operand != Operand::kNone) {
      add(concat(info.operand == Operand::kNumber ? random_.between(-999, 999) : depth));
    }
    open_.push_back(info.opcode);
    const int most = is_group(info.opcode) ? 12 : 2;
    int count = info.nesting == Nesting::kNests ? random_.between(0, most) : 0;
    while (count-- > 0 && left_ > 0) add_form();
    open_.pop_back();
    add(")");
  }

  Random random_;
  bool comments_;
  int left_ = 0;
  std::string text_;
  std::vector<Opcode> open_;
};

// Whether any choice of white space between the tokens of a text, in their order, fits a cell.
bool can_be_squeezed(const std::string& text) {
  const Text code = decode_utf8(text);
  int lines = 1;
  std::size_t column = 0;
  bool after_word = false;
  for (const Token& token : read_tokens(code)) {
    const TextView word = token.span.in(code);
    column += word.size() + (after_word && is_letter(word.front()));
    if (column > kTypedColumns) {
      column = word.size();
      ++lines;
    }
    after_word = is_letter(word.front());
  }
  return lines <= kTypedLines;
}

TEST_CASE("Code is nested and indented as a person would") {
  CHECK(format_cell("(UP)(left)  (sub)") == "(sub (up) (left))");
  CHECK(format_cell("(const 999)(send down)") == "(send down\n  (const 999))");
  CHECK(format_cell("(up)(const 26)(div)(send up)") == "(div (up)\n     (const 26))\n(send up)");
  CHECK(format_cell("(dup)(send up)(up)(dup)") == "(send up (dup))\n(dup (up))");
  CHECK(format_cell("(up)(block(loop(up)(br_if 1)(inc 0)(br 0)))(drop)") ==
        "(up)\n(block (loop\n  (up) (br_if 1)\n  (inc 0)\n  (br 0)))\n(drop)");
  // A branch counts the forms around it, so its depth follows when those change.
  CHECK(format_cell("(loop (drop (up) (br 1)))") == "(loop\n  (up)\n  (br 0)\n  (drop))");
}

TEST_CASE("A comment stays with what it speaks of") {
  CHECK(format_cell("  ; Sum.\n(up) ; one\n(left) (add)") == "; Sum.\n(up) ; one\n(add (left))");
  CHECK(format_cell("(send down (up)) ; out") == "(send down\n  (up)) ; out");
  CHECK(format_cell("(nop) (send up ; why\n(up))") == "(nop)\n; why\n(send up (up))");
  CHECK(format_cell("(loop ; ever\n(br 0) ; on\n)") == "(loop ; ever\n  (br 0)) ; on");
  CHECK(format_cell("; This comment is far too long") == "; This comment is\n; far too long");
}

TEST_CASE("Room is saved by degrees") {
  const auto first_line = [](int count) {
    const std::string text = format_cell(repeated("(inc 0)", count));
    return text.substr(0, text.find('\n'));
  };
  CHECK(first_line(11) == "(inc 0)");
  CHECK(first_line(22) == "(inc 0) (inc 0)");
  CHECK(first_line(33) == "(inc0)(inc0)(inc0)");
  CHECK(first_line(34) == repeated("(inc 0)", 34));
  CHECK_THAT(format_cell(repeated("(add)", 36)), StartsWith("(add)(add)(add)(add\n)(add)"));
  // Words stay with their opening brackets while anything else can give.
  const std::string tight = format_cell(repeated("(const 1)(send down)", 9));
  CHECK(typed_meaning(tight) == meaning_of(program_in(repeated("(const 1)(send down)", 9))));
  CHECK(tight.find("(\n") == std::string::npos);
}

TEST_CASE("What cannot be laid out is left as it is") {
  for (const std::string& text :
       Names{"(sen  down)", "(up", "kind:  Heap", "(module heap :size 1)  (up)",
             "(module  heap :data \"a\nb\")", ";" + repeated("x", 30), repeated("(", 100'000)}) {
    CHECK(format_cell(text) == text);
  }
  CHECK(format_cell(" \n").empty());
}

TEST_CASE("A module has a key on each line, until its table needs the room") {
  CHECK(format_cell("(module HEAP :offset-port right :data [1 2]) ; x") ==
        "(module heap\n :offset-port right\n :data [1 2]) ; x");
  CHECK(format_cell("(module stack :input-ports (up left) :output-port down)") ==
        "(module stack\n :input-ports\n  (up left)\n :output-port down)");
  ModuleSpec table{.kind = ModuleKind::kHeap, .size = 99};
  for (Value code = 0; code < 85; ++code) table.data.push_back('!' + code % 59);
  CHECK(typed_meaning(print_module(table).value()) == meaning_of(table));
  table.data.assign(85, 999);
  CHECK(!print_module(table));
}

TEST_CASE("A table of text that is too long for a list becomes a string") {
  const std::string letters =
      "Say \"hi\", \\ or\b not.\n  The rest is (plain); text [of] ?any kind ~ ";
  ModuleSpec table{.kind = ModuleKind::kHeap, .size = kModuleSize};
  while (const std::optional<std::string> text = print_module(table)) {
    REQUIRE(typed_meaning(*text) == meaning_of(table));
    table.data.push_back(letters[table.data.size() % letters.size()]);
  }
  CHECK(table.data.size() > 150);
}

TEST_CASE("Jumps become blocks and loops, unless one enters a loop") {
  const auto with_jumps = [](const std::vector<std::size_t>& targets) {
    const int count = static_cast<int>(targets.size());
    Program program = program_in(concat("(loop", repeated("(br_if 0)", count), ")(nop)"));
    for (std::size_t at = 0; at < targets.size(); ++at) program[at].target = targets[at];
    return program;
  };
  CHECK(print_program(with_jumps({2, 0})) == "(block (loop\n  (br_if 1)\n  (br_if 0)))\n(nop)");
  // Two loops cross, and a jump out of the first stays inside the second.
  const Program crossing = with_jumps({0, 1, 4, 0, 1});
  CHECK(typed_meaning(print_program(crossing).value()) == meaning_of(crossing));
  CHECK(!print_program(with_jumps({2, 1, 1})));
  CHECK(!can_print(with_jumps({2, 1, 1})));
}

TEST_CASE("A printed program compiles to itself, and is found whenever its source fits") {
  int refused = 0;
  int squeezed = 0;
  for (std::uint64_t seed = 0; seed < scaled(200); ++seed) {
    const std::string source = CodeWriter(seed, false).write(45);
    INFO(source);
    const Program program = program_in(source);
    const std::optional<std::string> printed = print_program(program);
    REQUIRE(can_print(program) == printed.has_value());
    if (can_be_squeezed(source)) REQUIRE(printed);
    refused += !printed;
    if (!printed) continue;
    squeezed += printed->find("(\n") != std::string::npos;
    REQUIRE(typed_meaning(*printed) == meaning_of(program));
    REQUIRE(format_cell(*printed) == *printed);
  }
  CHECK(refused > 0);
  CHECK(squeezed > 0);
}

TEST_CASE("Laying out keeps the program and the comments, and a second time changes nothing") {
  for (std::uint64_t seed = 0; seed < scaled(300); ++seed) {
    const std::string source = CodeWriter(seed, true).write(8);
    const std::string laid = format_cell(source);
    INFO(source << "\n--\n" << laid);
    REQUIRE(typed_meaning(laid) == meaning_of(program_in(source)));
    REQUIRE(comments_in(laid) == comments_in(source));
    REQUIRE(format_cell(laid) == laid);
  }
}

TEST_CASE("Random modules print as themselves") {
  for (std::uint64_t seed = 0; seed < scaled(100); ++seed) {
    for (const Cell& cell : RandomBoard(seed).board.cells) {
      if (!cell.module) continue;
      REQUIRE(typed_meaning(print_module(*cell.module).value()) == meaning_of(*cell.module));
    }
  }
}

TEST_CASE("Every cell of the reference boards can be laid out, and printed from its program") {
  for (const auto& file : files_below("tests/solutions")) {
    for (const std::string& text : read_board_file(file_text(file)).cells) {
      INFO(file.string() << "\n" << text);
      const std::string laid = format_cell(text);
      REQUIRE(typed_meaning(laid) == typed_meaning(text));
      REQUIRE(comments_in(laid) == comments_in(text));
      const Cell cell = compile_cell(text, CellId(), {});
      REQUIRE((cell.module ? print_module(*cell.module).has_value() : can_print(cell.program)));
    }
  }
}

}  // namespace
}  // namespace asm_blox
