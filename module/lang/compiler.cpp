#include "lang/compiler.h"

#include <span>

#include "lang/reader.h"

namespace asm_blox {
namespace {

using Forms = std::span<const Form>;

class Compiler {
 public:
  Compiler(Source& source, const Bans& bans) : source_(source), bans_(bans) {}

  Program compile(Forms forms) && {
    for (const Form& form : forms) {
      if (form.kind == Form::Kind::kList) {
        compile_list(form);
      } else if (form.kind != Form::Kind::kInvalid) {
        source_.warn(form.span, concat(spelled(form), " is outside every form, and is ignored"));
      }
    }
    // Past its last instruction, a cell starts again.
    for (Instruction& instruction : program_) instruction.target %= program_.size();
    return std::move(program_);
  }

 private:
  // A form whose nested forms are being compiled.
  struct Enclosing {
    Opcode opcode;
    Span span;
    std::size_t first_instruction;
    std::vector<std::size_t> branches = {};

    bool is_target() const { return is_group(opcode); }
  };

  std::string spelled(const Form& form) const { return quote(source_.spelling(form.span)); }

  void complain(const Form& form, std::string message) {
    if (form.kind != Form::Kind::kInvalid) source_.error(form.span, std::move(message));
  }

  void compile_list(const Form& list) {
    const InstructionInfo* info = look_up(list);
    Forms rest = Forms(list.items).subspan(list.items.empty() ? 0 : 1);
    if (info == nullptr) {
      // It may be a misspelt loop: do not blame the branches inside it.
      compile_nested({Opcode::kLoop, list.span, program_.size()}, rest);
      return;
    }
    Instruction instruction{.info = info, .opcode = info->opcode};
    instruction.span = list.span;
    instruction.name_span = list.items.front().span;
    instruction.direction = direction_named(info->name).value_or(Direction::kUp);
    const bool complete = take_operand(instruction, rest);
    if (complete) check_nested(*info, rest);
    compile_nested({info->opcode, list.span, program_.size()}, rest);
    if (complete && !is_group(info->opcode)) emit(instruction, list);
  }

  const InstructionInfo* look_up(const Form& list) {
    if (list.items.empty()) {
      complain(list, "An empty form; name an instruction in it, as in (nop)");
      return nullptr;
    }
    const Form& head = list.items.front();
    if (head.kind != Form::Kind::kWord) {
      complain(head, "A form starts with the name of an instruction, as in (const 1)");
      return nullptr;
    }
    const InstructionInfo* info = find_named(kInstructionTable, head.word);
    if (info == nullptr) {
      complain(head, head.word == "module" ? "A module must be the first form of its cell"
                                           : unknown_instruction(head.word));
      return nullptr;
    }
    source_.highlight(head.span, highlight_of(info->opcode));
    if (bans_.contains(*info))
      complain(head, concat(quote(info->name), " is banned in this puzzle"));
    return info;
  }

  static HighlightKind highlight_of(Opcode opcode) {
    if (is_group(opcode) || is_branch(opcode)) return HighlightKind::kControl;
    return opcode == Opcode::kReceive ? HighlightKind::kDirection : HighlightKind::kInstruction;
  }

  // Moves the operand from the front of `rest` into `instruction`, if it is a good one.
  bool take_operand(Instruction& instruction, Forms& rest) {
    const InstructionInfo& info = *instruction.info;
    if (info.operand == Operand::kNone) return true;
    if (rest.empty() || rest.front().kind == Form::Kind::kList) {
      source_.error(instruction.name_span, needs_operand(info));
      return false;
    }
    const Form& operand = rest.front();
    rest = rest.subspan(1);
    if (operand.kind == Form::Kind::kNumber && info.operand != Operand::kDirection) {
      instruction.operand = operand.number;
      return true;
    }
    const bool either = info.operand == Operand::kSlotOrDirection;
    if (operand.kind == Form::Kind::kWord && (either || info.operand == Operand::kDirection)) {
      const auto direction = compile_direction(source_, operand.span, operand.word);
      instruction.direction = direction.value_or(Direction::kUp);
      if (either) instruction.opcode = Opcode::kReceive;
      return direction.has_value();
    }
    complain(operand, needs_operand(info));
    return false;
  }

  static std::string needs_operand(const InstructionInfo& info) {
    constexpr std::array<std::string_view, 6> kWanted = {
        "nothing",       "a number",
        "a slot number", "a slot number or a direction",
        "a direction",   "a depth, which is a number"};
    return concat(quote(info.name), " needs ", kWanted[static_cast<std::size_t>(info.operand)],
                  ": ", usage_of(info));
  }

  void check_nested(const InstructionInfo& info, Forms forms) {
    for (const Form& form : forms) {
      if (info.nesting == Nesting::kLeaf) {
        const bool list = form.kind == Form::Kind::kList;
        complain(form, concat(quote(info.name), " takes no ",
                              list ? "nested form; put this one before " : "further argument: ",
                              usage_of(info)));
        return;
      }
      if (form.kind == Form::Kind::kList) continue;
      complain(form, concat("Only forms may stand here", advice_on_atom(form)));
    }
  }

  std::string advice_on_atom(const Form& atom) const {
    const std::string spelling = source_.spelling(atom.span);
    if (atom.kind == Form::Kind::kNumber) return concat("; try (const ", spelling, ")");
    if (find_named(kInstructionTable, atom.word) != nullptr)
      return concat("; try (", spelling, ")");
    return "; there are no variables, but (get 0) copies a slot";
  }

  void compile_nested(Enclosing enclosing, Forms forms) {
    enclosing_.push_back(std::move(enclosing));
    for (const Form& form : forms) {
      if (form.kind == Form::Kind::kList) compile_list(form);
    }
    const Enclosing& done = enclosing_.back();
    for (std::size_t branch : done.branches) {
      Instruction& jump = program_[branch];
      jump.loops = done.opcode == Opcode::kLoop;
      jump.target = jump.loops ? done.first_instruction : program_.size();
      jump.target_span = done.span;
    }
    enclosing_.pop_back();
  }

  void emit(const Instruction& instruction, const Form& list) {
    if (is_branch(instruction.opcode)) {
      Enclosing* target = enclosing_at(instruction.operand);
      if (target == nullptr || !target->is_target()) {
        complain(list.items[1], bad_depth(instruction.operand));
        return;
      }
      target->branches.push_back(program_.size());
    }
    program_.push_back(instruction);
  }

  Enclosing* enclosing_at(Value depth) {
    if (depth < 0 || depth >= std::ssize(enclosing_)) return nullptr;
    return &enclosing_.rbegin()[depth];
  }

  std::string bad_depth(Value depth) {
    Names valid;
    for (Value other = 0; const Enclosing* form = enclosing_at(other); ++other) {
      if (!form->is_target()) continue;
      valid.push_back(concat(other, form->opcode == Opcode::kLoop ? " (loop)" : " (block)"));
    }
    if (valid.empty()) return "No depth is valid here; put the branch inside a block or a loop";
    return concat("Depth ", depth, " is no block or loop; valid here: ", enumerate(valid, "or"));
  }

  Source& source_;
  const Bans& bans_;
  Program program_;
  std::vector<Enclosing> enclosing_;
};

}  // namespace

Program compile_code(Source& source, const Bans& bans) {
  return Compiler(source, bans).compile(read_code(source));
}

std::optional<Direction> compile_direction(Source& source, Span span, std::string_view word) {
  if (const auto direction = direction_named(word)) {
    source.highlight(span, HighlightKind::kDirection);
    return direction;
  }
  Names names;
  for (Direction direction : kDirections) names.emplace_back(name_of(direction));
  source.error(
      span, concat(quote(source.spelling(span)), " is no direction", suggest_or_list(word, names)));
  return std::nullopt;
}

}  // namespace asm_blox
