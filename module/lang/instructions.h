// The one table of instructions. It feeds the compiler, the machine's stack
// checks, completion, eldoc, highlighting and the manual.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"

namespace asm_blox {

// clang-format off
enum class Opcode : std::uint8_t {
  kConst, kGet, kSet, kInc, kDec, kDup, kDrop, kClr, kNop,
  kAdd, kSub, kMul, kDiv, kRem, kNeg, kAbs,
  kEq, kNe, kLt, kLe, kGt, kGe, kAnd, kOr, kEqz, kGz, kLz,
  kSend, kReceive, kBlock, kLoop, kBr, kBrIf,
};
// clang-format on

enum class Operand : std::uint8_t { kNone, kNumber, kSlot, kSlotOrDirection, kDirection, kDepth };

// Whether other forms may stand inside the instruction's own.
enum class Nesting : std::uint8_t { kLeaf, kNests };

struct InstructionInfo {
  std::string_view name;
  Opcode opcode;
  Operand operand;
  Nesting nesting;
  int pops;
  int pushes;
  std::string_view effect;
  std::string_view summary;
};

// clang-format off
inline constexpr auto kInstructionTable = [] {
  using enum Opcode;
  using enum Operand;
  using enum Nesting;
  return std::to_array<InstructionInfo>({
    {"const", kConst,   kNumber,          kLeaf,  0, 1, "-- N",         "Push the number N"},
    {"get",   kGet,     kSlotOrDirection, kLeaf,  0, 1, "-- a",         "Push a copy of a slot, or wait for a value from a direction"},
    {"set",   kSet,     kSlot,            kNests, 1, 0, "a --",         "Pop a value and store it in a slot"},
    {"inc",   kInc,     kSlot,            kLeaf,  0, 0, "--",           "Add 1 to a slot, in place"},
    {"dec",   kDec,     kSlot,            kLeaf,  0, 0, "--",           "Take 1 from a slot, in place"},
    {"dup",   kDup,     kNone,            kNests, 0, 0, "a b -- a b a b", "Push a copy of the whole stack"},
    {"drop",  kDrop,    kNone,            kNests, 1, 0, "a --",         "Discard the top value"},
    {"clr",   kClr,     kNone,            kLeaf,  0, 0, "... --",       "Empty the stack"},
    {"nop",   kNop,     kNone,            kLeaf,  0, 0, "--",           "Do nothing for one tick"},
    {"add",   kAdd,     kNone,            kNests, 2, 1, "a b -- a+b",   "Add"},
    {"sub",   kSub,     kNone,            kNests, 2, 1, "a b -- a-b",   "Subtract"},
    {"mul",   kMul,     kNone,            kNests, 2, 1, "a b -- a*b",   "Multiply"},
    {"div",   kDiv,     kNone,            kNests, 2, 1, "a b -- a/b",   "Divide, rounding toward zero"},
    {"rem",   kRem,     kNone,            kNests, 2, 1, "a b -- a%b",   "The remainder of a division, with the sign of a"},
    {"neg",   kNeg,     kNone,            kNests, 1, 1, "a -- -a",      "Change the sign"},
    {"abs",   kAbs,     kNone,            kNests, 1, 1, "a -- abs(a)",  "Remove the sign"},
    {"eq",    kEq,      kNone,            kNests, 2, 1, "a b -- a=b",   "1 if a equals b, else 0"},
    {"ne",    kNe,      kNone,            kNests, 2, 1, "a b -- a!=b",  "1 if a differs from b, else 0"},
    {"lt",    kLt,      kNone,            kNests, 2, 1, "a b -- a<b",   "1 if a is less than b, else 0"},
    {"le",    kLe,      kNone,            kNests, 2, 1, "a b -- a<=b",  "1 if a is at most b, else 0"},
    {"gt",    kGt,      kNone,            kNests, 2, 1, "a b -- a>b",   "1 if a is greater than b, else 0"},
    {"ge",    kGe,      kNone,            kNests, 2, 1, "a b -- a>=b",  "1 if a is at least b, else 0"},
    {"and",   kAnd,     kNone,            kNests, 2, 1, "a b -- both",  "1 if neither value is 0, else 0"},
    {"or",    kOr,      kNone,            kNests, 2, 1, "a b -- either", "0 if both values are 0, else 1"},
    {"not",   kEqz,     kNone,            kNests, 1, 1, "a -- a=0",     "1 if the value is 0, else 0"},
    {"eqz",   kEqz,     kNone,            kNests, 1, 1, "a -- a=0",     "1 if the value is 0, else 0"},
    {"gz",    kGz,      kNone,            kNests, 1, 1, "a -- a>0",     "1 if the value is above 0, else 0"},
    {"lz",    kLz,      kNone,            kNests, 1, 1, "a -- a<0",     "1 if the value is below 0, else 0"},
    {"send",  kSend,    kDirection,       kNests, 1, 0, "a --",         "Pop a value and send it, once that link is free"},
    {"up",    kReceive, kNone,            kLeaf,  0, 1, "-- a",         "Wait for a value from above, and push it"},
    {"right", kReceive, kNone,            kLeaf,  0, 1, "-- a",         "Wait for a value from the right, and push it"},
    {"down",  kReceive, kNone,            kLeaf,  0, 1, "-- a",         "Wait for a value from below, and push it"},
    {"left",  kReceive, kNone,            kLeaf,  0, 1, "-- a",         "Wait for a value from the left, and push it"},
    {"block", kBlock,   kNone,            kNests, 0, 0, "--",           "Group forms; a branch to it jumps past its end"},
    {"loop",  kLoop,    kNone,            kNests, 0, 0, "--",           "Group forms; a branch to it jumps back to its start"},
    {"br",    kBr,      kDepth,           kLeaf,  0, 0, "--",           "Branch to the block or loop that is DEPTH forms out"},
    {"br_if", kBrIf,    kDepth,           kLeaf,  1, 0, "a --",         "Pop a value, and branch unless it is 0"},
  });
}();
// clang-format on

constexpr bool is_group(Opcode opcode) {
  return opcode == Opcode::kBlock || opcode == Opcode::kLoop;
}
constexpr bool is_branch(Opcode opcode) { return opcode == Opcode::kBr || opcode == Opcode::kBrIf; }

// How the instruction is written, such as "(send DIR ...)".
inline std::string usage_of(const InstructionInfo& info) {
  constexpr std::array<std::string_view, 6> kOperands = {"",     " N",    " SLOT", " SLOT-OR-DIR",
                                                         " DIR", " DEPTH"};
  return concat("(", info.name, kOperands[static_cast<std::size_t>(info.operand)],
                info.nesting == Nesting::kNests ? " ...)" : ")");
}

inline std::string unknown_instruction(std::string_view name) {
  struct Habit {
    std::string_view name;
    std::string_view ours;
  };
  // What players bring from other languages.
  constexpr auto kHabits = std::to_array<Habit>({{"push", "const"},
                                                 {"pop", "drop"},
                                                 {"mod", "rem"},
                                                 {"if", "br_if"},
                                                 {"jmp", "br"},
                                                 {"mov", "send"},
                                                 {"while", "loop"}});
  const Habit* habit = find_named(kHabits, name);
  Names names = names_in(kInstructionTable);
  names.emplace_back("module");
  return concat("Unknown instruction ", quote(name),
                did_you_mean(habit != nullptr ? habit->ours : name, names));
}

}  // namespace asm_blox
