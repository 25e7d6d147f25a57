#include "lang/printer.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "lang/printer_fill.h"
#include "lang/printer_layout.h"
#include "lang/printer_reader.h"

namespace asm_blox {
namespace {

constexpr int kRoom = kTypedLines * kTypedColumns;
// No word of a program is longer than 5 columns, so a filled line wastes 4 at most.
constexpr int kSurelyFits = kRoom - (kTypedLines - 1) * 4;

std::optional<std::string> lay_out(const Phrases& phrases) {
  const auto is_key = [](const Phrase& phrase) { return phrase.kind == Phrase::Kind::kKey; };
  if (std::any_of(phrases.begin(), phrases.end(), is_key)) return fill_lines(phrases);
  const std::optional<std::string> text = lay_out_code(phrases);
  return text ? text : fill_lines(phrases);
}

std::optional<std::string> lay_out_text(std::string_view text) {
  const Text cell = decode_utf8(text);
  // This also bounds how deep the readers recurse.
  if (std::ssize(cell) - std::count_if(cell.begin(), cell.end(), is_space) > kRoom) return {};
  const std::optional<Phrases> phrases = read_phrases(cell);
  return phrases ? lay_out(*phrases) : std::nullopt;
}

// A block or a loop round the instructions from `start` up to `end`.
struct Group {
  Opcode opcode;
  std::size_t start;
  std::size_t end;
};

// The smallest group that the branch at `index` could use.
Group group_for(const Program& program, std::size_t index) {
  const std::size_t target = program[index].target;
  if (target <= index) return {Opcode::kLoop, target, index + 1};
  return {Opcode::kBlock, index, target};
}

bool serves(const Group& group, const Group& wanted) {
  return group.opcode == wanted.opcode &&
         (group.opcode == Opcode::kLoop ? group.start == wanted.start : group.end == wanted.end);
}

bool crosses(const Group& first, const Group& second) {
  return first.start < second.start && second.start < first.end && first.end < second.end;
}

// Only the end of a loop and the start of a block can move, so those grow until the groups nest.
// Loops go first: a block that grew round a loop too early could end up crossing another.
bool make_groups_nest(std::vector<Group>& groups) {
  for (Opcode growing : {Opcode::kLoop, Opcode::kBlock}) {
    for (bool grown = true; std::exchange(grown, false);) {
      for (Group& first : groups) {
        for (Group& second : groups) {
          if (second.opcode != growing || !crosses(first, second)) continue;
          if (growing == Opcode::kBlock) {
            second.start = first.start;
          } else if (first.opcode == Opcode::kLoop) {
            first.end = second.end;
          } else {
            return false;
          }
          grown = true;
        }
      }
    }
  }
  return true;
}

// The groups that a program's jumps need, the outermost first.
std::optional<std::vector<Group>> groups_of(const Program& program) {
  std::vector<Group> groups;
  for (std::size_t index = 0; index < program.size(); ++index) {
    if (!is_branch(program[index].opcode)) continue;
    const Group wanted = group_for(program, index);
    const auto known = std::find_if(groups.begin(), groups.end(),
                                    [&](const Group& group) { return serves(group, wanted); });
    if (known == groups.end()) {
      groups.push_back(wanted);
    } else {
      known->end = wanted.end;
    }
  }
  if (!make_groups_nest(groups)) return std::nullopt;
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  return groups;
}

std::string argument_of(const Instruction& instruction) {
  if (instruction.info->operand == Operand::kNone) return "";
  const bool toward = instruction.opcode == Opcode::kSend || instruction.opcode == Opcode::kReceive;
  return toward ? std::string(name_of(instruction.direction)) : std::to_string(instruction.operand);
}

std::optional<Phrases> phrases_of(const Program& program) {
  const std::optional<std::vector<Group>> groups = groups_of(program);
  if (!groups) return std::nullopt;
  Phrases phrases;
  phrases.reserve(program.size() + 2 * groups->size());
  std::vector<Group> open;
  auto next = groups->begin();
  for (std::size_t index = 0; index < program.size(); ++index) {
    for (; next != groups->end() && next->start == index; ++next) {
      phrases.push_back({Phrase::Kind::kOpening, next->opcode == Opcode::kLoop ? "loop" : "block"});
      open.push_back(*next);
    }
    const InstructionInfo* info = program[index].info;
    phrases.push_back(
        {Phrase::Kind::kInstruction, std::string(info->name), argument_of(program[index]), info});
    if (is_branch(info->opcode)) {
      const Group wanted = group_for(program, index);
      const auto target = std::find_if(open.rbegin(), open.rend(),
                                       [&](const Group& group) { return serves(group, wanted); });
      phrases.back().argument = std::to_string(target - open.rbegin());
    }
    for (; !open.empty() && open.back().end == index + 1; open.pop_back()) {
      phrases.push_back({Phrase::Kind::kClosing});
    }
  }
  return phrases;
}

bool can_fill(const Phrases& phrases) {
  int visible = 0;
  int spaces = 0;
  for (const Phrase& phrase : phrases) {
    const int brackets = phrase.kind == Phrase::Kind::kInstruction ? 2 : 1;
    visible += brackets + static_cast<int>(phrase.word.size() + phrase.argument.size());
    spaces += phrase.argument_needs_space();
  }
  return visible + spaces <= kSurelyFits || (visible <= kRoom && fill_lines_tightly(phrases));
}

}  // namespace

std::string format_cell(std::string_view text) {
  constexpr int kMostRounds = 4;
  // A layout may move a comment to another line, and the next then starts from other phrases.
  std::optional<std::string> laid = lay_out_text(text);
  for (int round = 0; laid && round < kMostRounds; ++round) {
    std::optional<std::string> again = lay_out_text(*laid);
    if (again == laid) return *laid;
    laid = std::move(again);
  }
  return std::string(text);
}

std::optional<std::string> print_program(const Program& program) {
  const std::optional<Phrases> phrases = phrases_of(program);
  return phrases && can_fill(*phrases) ? lay_out(*phrases) : std::nullopt;
}

bool can_print(const Program& program) {
  const std::optional<Phrases> phrases = phrases_of(program);
  return phrases && can_fill(*phrases);
}

}  // namespace asm_blox
